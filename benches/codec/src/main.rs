//! Times tdgen's codec beside its peers. The script `run` makes the tables, and calls this.
//!
//! Each job is a function that is never inlined, so that a profiler can count it by name.

mod emit;
mod jobs;
mod peers;

use std::{env, error::Error, fs};

use cpu_time::ThreadTime;
use object::{Object, ObjectSection};
use tdgen::{Codec, Target};

mod riscv {
    include!("../target/work/RISCV.rs");
}

mod aarch64 {
    include!("../target/work/AArch64.rs");
}

const USAGE: &str = "usage: PASSES (riscv64 | aarch64) FEATURES LIBRARY OUT, or PASSES emit";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (passes, rest) = arguments.split_first().ok_or(USAGE)?;
    let passes = passes.parse()?;
    match rest {
        [job] if job == "emit" => emit::compare(passes),
        [machine, features, library, out] => {
            let machine = match machine.as_str() {
                "riscv64" => Machine { target: &riscv::TARGET, peer: peers::RAKI },
                "aarch64" => Machine { target: &aarch64::TARGET, peer: peers::YAXPEAX },
                _ => return Err(USAGE.into()),
            };
            let file = fs::read(library).map_err(|error| format!("{library}: {error}"))?;
            let object = object::File::parse(&*file)?;
            let text = object.section_by_name(".text").ok_or("the library has no .text")?;
            fs::write(out, machine.compare(features, text.data()?, passes)?)?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

struct Machine {
    target: &'static Target,
    peer: peers::Peer,
}

impl Machine {
    /// Times the instructions that both tdgen and the peer can read, and gives their bytes.
    fn compare(&self, features: &str, text: &[u8], passes: u32) -> Result<Vec<u8>, Box<dyn Error>> {
        let (codec, peer) = (Codec::new(self.target)?.features(features.split(','))?, &self.peer);
        let (mut code, mut insts, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        let (mut rest, mut all) = (text, 0);
        while let Some((bytes, after)) =
            rest.first().and_then(|&it| rest.split_at_checked((peer.size)(it)))
        {
            if let Ok(found) = codec.decode(bytes)
                && let Ok(line) = codec.text(&found)
                && (peer.decode)(bytes) == 1
            {
                code.extend(bytes);
                insts.push(jobs::Stored::of(&found));
                lines.push(line);
            }
            (rest, all) = (after, all + 1);
        }
        let count = insts.len();
        println!("{}: {count} of the library's {all} instructions", self.target.name());

        let timer = Timer { passes, count };
        timer.measure("opcode only", "tdgen", || jobs::opcodes(&codec, &code));
        timer.measure("decode", "tdgen", || jobs::decode(&codec, &code));
        timer.measure("decode and print", "tdgen", || jobs::print(&codec, &code));
        let mut encoded = Vec::new();
        timer.measure("encode", "tdgen", || jobs::encode(&codec, &insts, &mut encoded));
        timer.measure("encode", "CodeBuffer", || jobs::push(&codec, &insts));
        // It is far slower than the rest, and a sample says as much.
        let sample: Vec<_> = lines.iter().step_by(50).collect();
        Timer { passes, count: sample.len() }
            .measure("parse", "tdgen", || jobs::parse(&codec, &sample));
        timer.measure("decode", peer.name, || (peer.decode)(&code));
        timer.measure("decode and print", peer.name, || (peer.print)(&code));
        Ok(code)
    }
}

struct Timer {
    passes: u32,
    /// The instructions in a pass.
    count: usize,
}

impl Timer {
    /// Prints the CPU time for each instruction in the fastest pass. A pass says how many it has done.
    fn measure(&self, job: &str, who: &str, mut pass: impl FnMut() -> usize) {
        let time = |_| {
            let start = ThreadTime::now();
            assert_eq!(pass(), self.count, "{who} skipped some");
            start.elapsed()
        };
        let best = (0..self.passes).map(time).min().unwrap_or_default();
        println!("  {job:18}{who:14}{:7.1} ns", best.as_secs_f64() * 1e9 / self.count as f64);
    }
}
