// expect: warning parts-on-plain-operand
include "../constraints/toy.td"

def OUT : ToyInst<(outs), (ins (opaque $port):$to), "out $port">; // <- here `(opaque $port):$to`
def CLF : ToyInst<(outs), (ins (indirect $line):$at), "clf $line">;
