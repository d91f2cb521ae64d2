//! Draws the bits of an instruction's `Inst`, highest first, with the range of each number beneath.
//!
//! ```text
//!  15  12 11 8 7        0
//! +------+----+----------+
//! | 0010 | d  | k{8...1} |
//! +------+----+----------+
//! $k: a multiple of 2 from -256 to 254
//! ```

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use super::{Form, SlotCode, Variant};
use crate::desc::{InstrDesc, OperandDesc};

/// The column at which the bits go on in another row.
const WIDTH: usize = 92;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bit {
    Fixed(bool),
    /// Decoding does not look at it.
    Ignored,
    Of {
        slot: usize,
        in_field: u32,
    },
}

/// Some neighbouring bits.
struct Cell {
    high: usize,
    low: usize,
    label: String,
}

/// The lines of the picture, or none without an encoding. Each starts with a blank, `+`, `|` or `$`,
/// whatever names the description has.
pub(crate) fn picture(instr: InstrDesc<'_>) -> Vec<String> {
    let Some(variant) = Variant::first(instr.target()) else { return Vec::new() };
    let Some(form) = variant.form(instr.opcode()) else { return Vec::new() };

    let mut lines = Vec::new();
    let mut row: Vec<Cell> = Vec::new();
    for cell in cells(instr, &bits(variant, form)) {
        let taken: usize = row.iter().map(|cell| cell.width() + 1).sum();
        if !row.is_empty() && taken + cell.width() + 2 > WIDTH {
            lines.extend(draw(&row));
            row.clear();
        }
        row.push(cell);
    }
    lines.extend(draw(&row));
    lines.extend(instr.operands().zip(form.slots()).filter_map(|(it, code)| range(it, code)));
    lines
}

/// Each bit of `Inst`, highest first.
fn bits(variant: Variant<'_>, form: Form<'_>) -> Vec<Bit> {
    let positions = |word| {
        let inst = variant.to_inst(word, form.size());
        (0..8 * form.size()).filter(move |position| inst >> position & 1 != 0)
    };
    let mut bits = vec![Bit::Ignored; 8 * form.size()];
    for (word, value) in [(!form.bits(), false), (form.bits(), true)] {
        positions(word & form.mask()).for_each(|at| bits[at] = Bit::Fixed(value));
    }
    for (slot, code) in form.slots().enumerate() {
        let present = code.gather(u128::MAX);
        for in_field in (0..u64::BITS).filter(|in_field| present >> in_field & 1 != 0) {
            for position in positions(code.scatter(1 << in_field)) {
                // Both ends of a tie have the same bits, which go by the name of the first.
                if bits[position] == Bit::Ignored {
                    bits[position] = Bit::Of { slot, in_field };
                }
            }
        }
    }
    bits.reverse();
    bits
}

fn cells(instr: InstrDesc<'_>, bits: &[Bit]) -> Vec<Cell> {
    let continues = |&higher: &Bit, &lower: &Bit| match (higher, lower) {
        (Bit::Of { slot, in_field }, Bit::Of { slot: other, in_field: next }) => {
            slot == other && in_field == next + 1
        }
        (Bit::Of { .. }, _) | (_, Bit::Of { .. }) => false,
        _ => true,
    };
    let mut end = bits.len();
    let cell = |run: &[Bit]| {
        let high = end - 1;
        end -= run.len();
        Cell { high, low: end, label: label(instr, run, bits) }
    };
    bits.chunk_by(continues).map(cell).collect()
}

fn label(instr: InstrDesc<'_>, run: &[Bit], all: &[Bit]) -> String {
    let (Bit::Of { slot, in_field: high }, Bit::Of { in_field: low, .. }) =
        (run[0], run[run.len() - 1])
    else {
        let digit = |bit: &Bit| match bit {
            Bit::Fixed(false) => '0',
            Bit::Fixed(true) => '1',
            _ => '?',
        };
        return run.iter().map(digit).collect();
    };
    let name = instr.operand(slot).map(|operand| operand.to_string()).unwrap_or_default();
    let own = all.iter().filter(|bit| matches!(bit, Bit::Of { slot: other, .. } if *other == slot));
    if low == 0 && own.count() == run.len() {
        name
    } else if high == low {
        format!("{name}{{{high}}}")
    } else {
        format!("{name}{{{high}...{low}}}")
    }
}

impl Cell {
    /// Without its borders.
    fn width(&self) -> usize {
        (self.label.chars().count() + 2).max(self.heading(0).len())
    }

    /// The numbers of its outer bits, spread over at least some width.
    fn heading(&self, width: usize) -> String {
        let (high, low) = (self.high.to_string(), self.low);
        match self.high == low {
            true => format!("{high:^width$}"),
            false => format!("{high} {low:>0$}", width.saturating_sub(high.len() + 1)),
        }
    }
}

fn draw(row: &[Cell]) -> [String; 4] {
    let (mut numbers, mut border, mut labels) =
        (String::new(), String::from("+"), String::from("|"));
    for cell in row {
        let width = cell.width();
        numbers += &format!(" {}", cell.heading(width));
        border += &format!("{}+", "-".repeat(width));
        labels += &format!("{:^width$}|", cell.label);
    }
    [numbers.trim_end().into(), border.clone(), labels, border]
}

/// What an operand may be, unless it is a register, whose class says that.
fn range(operand: OperandDesc<'_>, code: SlotCode<'_>) -> Option<String> {
    let values = match code.hook() {
        Some(hook) => {
            format!(
                "what the hook `{}` takes",
                operand.instr().target().hook_names().nth(hook.index())?
            )
        }
        None => code.legal()?.to_string(),
    };
    let unit = match code.row().pc_unit {
        0 => return Some(format!("${operand}: {values}")),
        1 => "bytes".into(),
        unit => format!("units of {unit} bytes"),
    };
    let origin = match code.row().pc_offset {
        0 => "this instruction".into(),
        offset => format!("this instruction's address {offset:+}"),
    };
    Some(format!("${operand}: {values}, in {unit} from {origin}"))
}
