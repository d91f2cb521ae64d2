//! Descriptors as tables for people to read. Programs read the JSON, since this text may change.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::mem::take;

use crate::desc::{
    HwMode, InstrDesc, InstrFlag, MappingDesc, OperandDesc, OperandFlag, PhysReg, RegBankDesc,
    RegClass, RegClassDesc, RegDesc, RegMaskDesc, SubRegIndexDesc, Target,
    encodings::picture::Pictures,
};

/// The column at which a list goes on to another line.
const WIDTH: usize = 100;
/// The column at which the value of a property starts.
const VALUE_COLUMN: usize = 19;

/// Every item of that name. `None` if there is none.
pub(crate) fn table(target: &Target, name: &str) -> Option<String> {
    let mut page = Page { target, text: String::new() };
    target.instr_named(name).into_iter().for_each(|it| page.instr(it));
    target.reg_named(name).into_iter().for_each(|it| page.reg(it));
    target.class_named(name).into_iter().for_each(|it| page.class(it));
    target.sub_reg_index_named(name).into_iter().for_each(|it| page.index(it));
    target.mask_named(name).into_iter().for_each(|it| page.mask(it));
    target.bank_named(name).into_iter().for_each(|it| page.bank(it));
    target.mapping_named(name).into_iter().for_each(|it| page.mapping(it));
    Some(page.text).filter(|text| !text.is_empty())
}

/// The rows of an instruction's table for the operand, or the part of one, that has a name.
pub(crate) fn operand_rows(target: &Target, instr: &str, name: &str) -> Option<String> {
    let mut page = Page { target, text: String::new() };
    page.operands(target.instr_named(instr)?, |it| it.name() == name || it.alias() == Some(name));
    Some(page.text.trim_start_matches('\n').into()).filter(|text: &String| !text.is_empty())
}

/// An outline of the whole target, with the name of each item.
pub(crate) fn summary(target: &Target) -> String {
    let mut page = Page { target, text: format!("target {}\n", target.name()) };
    page.list("hardware modes", target.hw_modes().skip(1).map(|mode| target.hw_mode_name(mode)));
    for (kind, names) in groups(target).into_iter().filter(|(_, names)| !names.is_empty()) {
        page.heading(&format!("{kind}: {}", names.len()));
        page.wrap(String::from("  "), names.into_iter());
    }
    page.text
}

/// Every name that [`table`] knows.
pub(crate) fn names(target: &Target) -> Vec<&str> {
    groups(target).into_iter().flat_map(|(_, names)| names).collect()
}

fn groups(target: &Target) -> [(&'static str, Vec<&str>); 7] {
    [
        ("instructions", target.instrs().map(InstrDesc::name).collect()),
        ("registers", target.regs().map(RegDesc::name).collect()),
        ("register classes", target.classes().map(RegClassDesc::name).collect()),
        ("sub-register indices", target.sub_reg_indices().map(SubRegIndexDesc::name).collect()),
        ("register masks", target.masks().map(RegMaskDesc::name).collect()),
        ("register banks", target.banks().map(RegBankDesc::name).collect()),
        ("mappings", target.mappings().map(MappingDesc::name).collect()),
    ]
}

struct Page<'a> {
    target: &'a Target,
    text: String,
}

impl Page<'_> {
    fn instr(&mut self, instr: InstrDesc<'_>) {
        let target = self.target;
        self.heading(&format!("instruction {} (opcode {})", instr.name(), instr.opcode().index()));
        self.value("assembly", &instr.asm_string().replace('\t', " ").replace('\n', "\\n"));
        if instr.size() != 0 {
            let unit = if instr.size() == 1 { "byte" } else { "bytes" };
            self.value("size", &format!("{} {unit}", instr.size()));
        }
        self.list("flags", InstrFlag::names_of(instr.flags()));
        // The tables do not record the cause, but no other gives both flags to every instruction.
        let is_fixed = |it: InstrDesc<'_>| {
            it.has_extra_src_reg_alloc_req() && it.has_extra_def_reg_alloc_req()
        };
        if target.instrs().all(is_fixed) {
            self.value("extra_*_req", "as the `Target` does not set `AllowRegisterRenaming`");
        }
        if instr.ts_flags() != 0 {
            self.value("TSFlags", &format!("{:#x}", instr.ts_flags()));
        }
        self.regs("implicit uses", instr.implicit_uses());
        self.regs("implicit defs", instr.implicit_defs());
        for mapping in target.mappings() {
            let forms =
                (0..mapping.columns().len()).filter_map(|at| mapping.get(instr.opcode(), at));
            self.list(mapping.name(), forms.map(|form| target.instr(form).name()));
        }
        self.operands(instr, |_| true);
        let mut gap = "\n";
        Pictures::default()
            .draw(instr, &mut |line| self.text.extend([take(&mut gap), "  ", line, "\n"]));
    }

    fn operands(&mut self, instr: InstrDesc<'_>, is_shown: impl Fn(&OperandDesc<'_>) -> bool) {
        let target = self.target;
        let rows = instr.operands().filter(is_shown).map(|operand| {
            vec![
                operand.index().to_string(),
                String::from(if operand.is_def() { "out" } else { "in" }),
                format!("${operand}"),
                operand.declared_as().into(),
                holds(target, operand),
                constraints(instr, operand),
            ]
        });
        self.grid(&["#", "role", "operand", "declared as", "holds", "constraints"], rows);
    }

    fn reg(&mut self, reg: RegDesc<'_>) {
        let target = self.target;
        self.heading(&format!("register {} (number {})", reg.name(), reg.id().index()));
        self.value("assembly", reg.asm_name());
        self.value("encoding", &reg.encoding().to_string());
        let flags = [(reg.is_allocatable(), "allocatable"), (reg.is_constant(), "constant")];
        self.list("flags", names_if_set(flags));
        let classes = target.classes().filter(|class| class.contains(reg.id()));
        self.list("classes", classes.map(RegClassDesc::name));
        self.regs("part of", reg.super_regs());
        let unrelated =
            |other: &RegDesc<'_>| !reg.contains(other.id()) && !other.contains(reg.id());
        let others = target.regs().filter(|other| reg.overlaps(other.id())).filter(unrelated);
        self.list("also overlaps", others.map(RegDesc::name));
        let rows = reg.sub_regs().map(|(index, sub)| {
            let index = target.sub_reg_index(index);
            let [offset, size] = [index.offset(), index.size()].map(number_or_unknown);
            vec![index.name().into(), target.reg(sub).name().into(), offset, size]
        });
        self.grid(&["index", "sub-register", "offset", "bits"], rows);
    }

    fn class(&mut self, class: RegClassDesc<'_>) {
        let target = self.target;
        self.heading(&format!("register class {} (id {})", class.name(), class.id().index()));
        self.value("allocatable", if class.is_allocatable() { "yes" } else { "no" });
        self.regs("members", class.members());
        self.classes("sub-classes", class.sub_classes());
        let supers = target.classes().filter(|other| other.includes(class.id()));
        self.classes("super-classes", supers.map(RegClassDesc::id).filter(|&id| id != class.id()));
        self.by_mode(&["mode", "bits", "spill bits", "spill alignment"], |mode| {
            [class.size_in(mode), class.spill_size_in(mode), class.spill_alignment_in(mode)]
                .map(Some)
        });
    }

    fn index(&mut self, index: SubRegIndexDesc<'_>) {
        let (name, number) = (index.name(), index.id().index());
        self.heading(&format!("sub-register index {name} (number {number})"));
        let owners = self.target.regs().filter(|reg| reg.sub_reg(index.id()).is_some());
        self.list("applies to", owners.map(RegDesc::name));
        self.by_mode(&["mode", "offset", "bits"], |mode| {
            [index.offset_in(mode), index.size_in(mode)]
        });
    }

    fn mask(&mut self, mask: RegMaskDesc<'_>) {
        self.heading(&format!("register mask {}", mask.name()));
        self.regs("saved", mask.saved());
        self.regs("preserved", mask.preserved());
    }

    fn bank(&mut self, bank: RegBankDesc<'_>) {
        self.heading(&format!("register bank {}", bank.name()));
        self.value("label", bank.label());
        self.classes("classes", bank.classes());
    }

    fn mapping(&mut self, mapping: MappingDesc<'_>) {
        let target = self.target;
        self.heading(&format!("mapping {}", mapping.name()));
        let titles: Vec<&str> = ["key"].into_iter().chain(mapping.columns()).collect();
        let rows = mapping.keys().map(|key| {
            let forms = (0..mapping.columns().len()).map(|column| mapping.get(key, column));
            let cells = [Some(key)].into_iter().chain(forms);
            cells.map(|cell| cell.map_or("-", |form| target.instr(form).name()).into()).collect()
        });
        self.grid(&titles, rows);
    }

    fn heading(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.extend([text, "\n"]);
    }

    /// A property, unless it is empty.
    fn value(&mut self, title: &str, value: &str) {
        self.list(title, [value].into_iter().filter(|value| !value.is_empty()));
    }

    fn regs(&mut self, title: &str, regs: impl Iterator<Item = PhysReg>) {
        let target = self.target;
        self.list(title, regs.map(|reg| target.reg(reg).name()));
    }

    fn classes(&mut self, title: &str, classes: impl Iterator<Item = RegClass>) {
        let target = self.target;
        self.list(title, classes.map(|class| target.class(class).name()));
    }

    fn list<'w>(&mut self, title: &str, words: impl Iterator<Item = &'w str>) {
        let start = format!("  {title}  ");
        self.wrap(format!("{start:<VALUE_COLUMN$}"), words);
    }

    /// Words after `start`, in as many lines as they need, or nothing if there are none.
    fn wrap<'w>(&mut self, start: String, mut words: impl Iterator<Item = &'w str>) {
        let Some(first) = words.next() else { return };
        let indent = start.len();
        let mut line = start + first;
        for word in words {
            if line.len() + 1 + word.len() > WIDTH {
                self.text.extend([&line, "\n"]);
                line = " ".repeat(indent) + word;
            } else {
                line.extend([" ", word]);
            }
        }
        self.text.extend([&line, "\n"]);
    }

    /// A row for the default mode, and for each mode that differs from it.
    fn by_mode<const N: usize>(
        &mut self,
        titles: &[&str],
        of: impl Fn(HwMode) -> [Option<u32>; N],
    ) {
        let target = self.target;
        let shown = |&mode: &HwMode| mode == HwMode::DEFAULT || of(mode) != of(HwMode::DEFAULT);
        let rows = target.hw_modes().filter(shown).map(|mode| {
            [target.hw_mode_name(mode).into()]
                .into_iter()
                .chain(of(mode).map(number_or_unknown))
                .collect()
        });
        self.grid(titles, rows);
    }

    /// Aligned columns, or nothing if there are no rows.
    fn grid(&mut self, titles: &[&str], rows: impl Iterator<Item = Vec<String>>) {
        let titles: Vec<String> = titles.iter().map(|&title| title.into()).collect();
        let rows: Vec<Vec<String>> = [titles].into_iter().chain(rows).collect();
        if rows.len() == 1 {
            return;
        }
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
        self.text.push('\n');
        for row in &rows {
            let mut line = String::new();
            for (cell, width) in row.iter().zip(&widths) {
                line.extend(["  ", cell, &" ".repeat(width - cell.chars().count())]);
            }
            self.text.extend([line.trim_end(), "\n"]);
        }
    }
}

fn number_or_unknown(number: Option<u32>) -> String {
    number.map_or_else(|| "?".into(), |number| number.to_string())
}

fn names_if_set<const N: usize>(flags: [(bool, &str); N]) -> impl Iterator<Item = &str> {
    flags.into_iter().filter_map(|(is_set, name)| is_set.then_some(name))
}

/// What an operand may be, in a few words.
fn holds(target: &Target, operand: OperandDesc<'_>) -> String {
    if let Some(class) = operand.reg_class() {
        target.class(class).name().into()
    } else if let Some(kind) = operand.pointer_kind() {
        format!("pointer register of kind {kind}")
    } else if operand.has(OperandFlag::ClassByHwMode) {
        let each = target.hw_modes().filter_map(|mode| {
            let class = target.class(operand.reg_class_in(mode)?);
            Some(format!("{} in {}", class.name(), target.hw_mode_name(mode)))
        });
        each.collect::<Vec<_>>().join(", ")
    } else if operand.is_immediate() {
        "immediate".into()
    } else {
        operand.operand_type().into()
    }
}

fn constraints(instr: InstrDesc<'_>, operand: OperandDesc<'_>) -> String {
    let tie = operand.tied_to().and_then(|other| instr.operand(other));
    let tie = tie.map(|other| format!("tied to ${other}"));
    let flags = [
        (operand.is_early_clobber(), "early-clobber"),
        (operand.is_predicate(), "predicate"),
        (operand.is_optional_def(), "optional def"),
        (operand.is_branch_target(), "branch target"),
        (!operand.is_encoded(), "not encoded"),
    ];
    tie.as_deref().into_iter().chain(names_if_set(flags)).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use crate::Compiler;

    #[test]
    fn an_instruction_ends_with_its_bits_if_it_has_an_encoding() {
        let page = |compiler: Compiler| super::table(&compiler.load().unwrap(), "BEQ").unwrap();
        let plain = page(Compiler::new("td/RISCV.td"));
        let encoded = page(Compiler::new("td/RISCV.td").define("TDGEN_ENCODINGS"));
        let picture = "
       31      30           25 24 20 19 15 14 12 11           8      7      6       0
  +-----------+---------------+-----+-----+-----+--------------+-----------+---------+
  | imm12{12} | imm12{10...5} | rs2 | rs1 | 000 | imm12{4...1} | imm12{11} | 1100011 |
  +-----------+---------------+-----+-----+-----+--------------+-----------+---------+
  $imm12: a multiple of 2 from -4096 to 4094, in bytes from this instruction
";
        assert_eq!(encoded, plain + picture);
    }
}
