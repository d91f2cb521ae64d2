// expect: ok
include "../constraints/toy.td"

def OUT : ToyInst<(outs), (ins opaque:$port), "out $port">;
def CLF : ToyInst<(outs), (ins (indirect $line):$at), "clf $line">;
