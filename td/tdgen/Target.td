// The classes that a target description is made of.
