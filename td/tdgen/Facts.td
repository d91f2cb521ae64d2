// The classes that tell the verifier about a target.
