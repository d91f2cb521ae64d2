// expect: ok
// run: records
// Neighbouring bits of one field stay apart from those of another, wherever a run starts or ends.
class Format {
  bits<40> far;
  bits<3> near;
  bits<70> Inst;
  let Inst{69...30} = far;
  let Inst{29...27} = near;
  let Inst{26...24} = near;
  let Inst{23...20} = far{0...3};
  let Inst{19...0} = far{39...20};
}
def known : Format { let far = 0x80c0ffee01; let near = 6; }
def half : Format { let near = 3; }
def holes : Format { let far{35...1} = 0x5a5a5a5a5; let near = { 1, ?, 0 }; }
