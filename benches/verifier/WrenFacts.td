// The machine of examples/backend, with the facts that the allocation checker needs.

include "Wren.td"
include "tdgen/Strict.td"

def : StrictFacts {
  let Spills = ["{,F}SPILL"];
  let Reloads = ["{,F}RELOAD"];
}
