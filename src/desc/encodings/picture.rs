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
use core::{fmt::Write, iter::repeat_n};

use super::{Form, SlotCode, Variant};
use crate::{
    desc::{InstrDesc, OperandDesc},
    util::{bit_set::positions, hash::HashMap},
};

/// The column at which the bits go on in another row.
const WIDTH: usize = 92;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bit {
    Fixed,
    /// Decoding does not look at it.
    Ignored,
    Of {
        slot: usize,
        in_field: usize,
    },
}

/// Some neighbouring bits.
struct Cell {
    high: usize,
    low: usize,
    label: String,
}

/// A line of a picture, with a `?` in place of each fixed bit.
struct Line {
    text: String,
    /// The offset of each of those, and its position in `Inst`.
    digits: Vec<(usize, usize)>,
}

/// Draws one picture after another. The instructions of a format differ only in some digits, so the
/// rest is drawn once.
#[derive(Default)]
pub(crate) struct Pictures {
    /// By the operands, their slots, the size and the fixed bits.
    frames: HashMap<(u32, u32, usize, u128), Vec<Line>>,
}

impl Pictures {
    /// Gives each line, or none without an encoding. Each starts with a blank, `+`, `|` or `$`,
    /// whatever names the description has.
    pub(crate) fn draw(&mut self, instr: InstrDesc<'_>, each: &mut dyn FnMut(&str)) {
        let Some(variant) = Variant::first(instr.target()) else { return };
        let Some(form) = variant.form(instr.opcode()) else { return };
        let key = (instr.operands_id(), form.row.slots.offset(), form.size(), form.mask());
        let inst = variant.to_inst(form.bits(), form.size());
        for line in self.frames.entry(key).or_insert_with(|| frame(instr, variant, form)) {
            if line.digits.is_empty() {
                each(&line.text);
                continue;
            }
            let mut rest = 0;
            let mut text = String::with_capacity(line.text.len());
            for &(offset, position) in &line.digits {
                text += &line.text[rest..offset];
                text.push(if inst >> position & 1 == 0 { '0' } else { '1' });
                rest = offset + 1;
            }
            each(&(text + &line.text[rest..]));
        }
    }
}

fn frame(instr: InstrDesc<'_>, variant: Variant<'_>, form: Form<'_>) -> Vec<Line> {
    let bits = bits(variant, form);
    let (mut lines, mut row, mut taken) = (Vec::new(), Vec::new(), 0);
    for cell in cells(instr, &bits) {
        if !row.is_empty() && taken + cell.width() + 2 > WIDTH {
            lines.extend(draw_row(&row, &bits));
            (row, taken) = (Vec::new(), 0);
        }
        taken += cell.width() + 1;
        row.push(cell);
    }
    lines.extend(draw_row(&row, &bits));
    let ranges = instr.operands().zip(form.slots()).filter_map(|(it, code)| range(it, code));
    lines.extend(ranges.map(Line::plain));
    lines
}

/// Each bit of `Inst`, highest first.
fn bits(variant: Variant<'_>, form: Form<'_>) -> Vec<Bit> {
    let in_inst = |word| positions(variant.to_inst(word, form.size()));
    let mut bits = vec![Bit::Ignored; 8 * form.size()];
    in_inst(form.mask()).for_each(|at| bits[at] = Bit::Fixed);
    for (slot, code) in form.slots().enumerate() {
        for in_field in positions(code.gather(u128::MAX).into()) {
            for position in in_inst(code.scatter(1 << in_field)) {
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
        return "?".repeat(run.len());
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
        let low = if self.high == self.low { 0 } else { 1 + digits(self.low) };
        (self.label.chars().count() + 2).max(digits(self.high) + low)
    }

    /// Adds the numbers of its outer bits, spread over its width.
    fn add_heading(&self, line: &mut String) {
        let (&Self { high, low, .. }, width) = (self, self.width());
        // Writing to a string cannot fail.
        let _ = match high == low {
            true => write!(line, "{high:^width$}"),
            false => write!(line, "{high} {low:>0$}", width - digits(high) - 1),
        };
    }
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

impl Line {
    fn plain(text: String) -> Self {
        Self { text, digits: Vec::new() }
    }
}

fn draw_row(row: &[Cell], bits: &[Bit]) -> [Line; 4] {
    let [mut numbers, mut border, labels] =
        ["", "+", "|"].map(|start| String::with_capacity(WIDTH) + start);
    let mut labels = Line { text: labels, digits: Vec::with_capacity(bits.len()) };
    for cell in row {
        let width = cell.width();
        numbers.push(' ');
        cell.add_heading(&mut numbers);
        border.extend(repeat_n('-', width).chain(['+']));
        let spare = width - cell.label.chars().count();
        labels.text.extend(repeat_n(' ', spare / 2));
        for (offset, position) in (labels.text.len()..).zip((cell.low..=cell.high).rev()) {
            if bits[bits.len() - 1 - position] == Bit::Fixed {
                labels.digits.push((offset, position));
            }
        }
        labels.text += &cell.label;
        labels.text.extend(repeat_n(' ', spare.div_ceil(2)).chain(['|']));
    }
    [
        Line::plain(numbers.trim_end().into()),
        Line::plain(border.clone()),
        labels,
        Line::plain(border),
    ]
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
