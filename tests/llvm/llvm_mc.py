"""llvm-mc as the judge of `check-encoding`: the machines, its answers, and its known slips."""

from __future__ import annotations

import argparse
import functools
import json
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import llvm
from llvm import SetupError

Operand = int | str | None


@dataclass(frozen=True)
class Machine:
    """A target as llvm-mc and clang know it. `size` cuts an instruction off a run of bytes."""

    root: str
    triple: str
    features: str
    clang_flags: str
    size: Callable[[bytes], int]
    printer_flags: str = ""


def avr_size(code: bytes) -> int:
    word = int.from_bytes(code[:2], "little")
    return 4 if word & 0xFC0F == 0x9000 or word & 0xFE0C == 0x940C else 2


# fmt: off
MACHINES = {
    "riscv": Machine(
        "RISCV", "riscv64", "64bit,m,a,f,d,c,v,zba,zbb,zbs,zfh,zicsr,zifencei",
        "-march=rv64gcv_zba_zbb", lambda code: 4 if code[0] & 3 == 3 else 2, "-M no-aliases"),
    "rv64im": Machine(
        "RISCV", "riscv64", "64bit,m,zifencei", "-march=rv64im -mabi=lp64", lambda _: 4,
        "-M no-aliases -M numeric"),
    "bpf": Machine("BPF", "bpfel", "alu32", "-mcpu=v4", lambda code: 16 if code[0] == 0x18 else 8),
    "avr": Machine("AVR", "avr", "xmegau", "-mmcu=atxmega128a1u", avr_size),
    "ppc": Machine(
        "PPC", "powerpc64le",
        "64bit,isa-v31-instructions,power10-vector,prefix-instrs,pcrelative-memops,mma",
        "-mcpu=pwr9", lambda code: 8 if code[3] >> 2 == 1 else 4),
    "loongarch": Machine(
        "LoongArch", "loongarch64", "64bit,d,lasx,lbt,lvz", "-mlasx", lambda _: 4,
        "-M no-aliases"),
    "systemz": Machine(
        "SystemZ", "s390x",
        "vector,distinct-ops,high-word,load-store-on-cond,load-store-on-cond-2,fp-extension,"
        "interlocked-access1,miscellaneous-extensions,load-and-zero-rightmost-byte",
        "-march=z13", lambda code: (2, 4, 4, 6)[code[0] >> 6]),
    "aarch64": Machine(
        "AArch64", "aarch64", "v8.5a,neon,fullfp16,aes,sha2,sve2", "", lambda _: 4,
        "-M no-aliases"),
}
# fmt: on


@dataclass
class Sample:
    """Bytes in hex, and what llvm-mc makes of them. `encoding` is its encoding of that."""

    code: str
    opcode: str | None = None
    operands: list[Operand] = field(default_factory=list)
    text: str = ""
    encoding: str = ""
    real: bool = False


def signed(value: Operand, bits: int) -> Operand:
    return value - (1 << bits) if isinstance(value, int) and value >> bits - 1 == 1 else value


def mend_bpf(sample: Sample, opcode: str) -> bool:
    """llvm-mc prints signed numbers but lists unsigned ones, and garbles LD_pseudo."""
    if re.match("LD_(ABS|IND)_", opcode) and len(sample.operands) == 1:  # Release 22 omits it.
        sample.operands.insert(0, "R6")
    if opcode != "LD_imm64":
        sample.operands = [signed(value, 32) for value in sample.operands]
    if "goto " in sample.text:
        sample.operands[-1] = signed(sample.operands[-1], 16)
    return opcode != "LD_pseudo"


AVR_PAIRS = {f"R{low}": f"R{low + 1}R{low}" for low in range(0, 32, 2)}


def mend_avr(sample: Sample, opcode: str) -> bool:
    """llvm-mc lists half of a pair, omits some operands, and takes some reserved words."""
    operands = sample.operands
    if opcode in ("MOVWRdRr", "ADIWRdK", "SBIWRdK"):
        operands[:2] = [AVR_PAIRS.get(str(low), low) for low in operands[:2]]
    elif re.fullmatch(r"(INC|DEC|NEG|COM|LSR|ASR|ROR|SWAP)Rd", opcode):
        operands[:] = operands[:1] * 2
    elif re.fullmatch(r"(XCH|LA[SCT])ZRd|SPMZPi", opcode) and "R31R30" not in operands:
        operands.append("R31R30")
    elif opcode == "STPtrPdRr":
        operands[-1] = -1
    elif opcode in ("LDDRdPtrQ", "STDPtrQRr") and 0 in operands:  # The more specific one wins.
        sample.opcode = "LDRdPtr" if opcode == "LDDRdPtrQ" else "STPtrRr"
        operands.remove(0)
    return sample.encoding == sample.code


def mend_ppc(sample: Sample, _opcode: str) -> bool:
    """llvm-mc prints a signed displacement but lists an unsigned one."""
    sample.operands = [
        signed(value, 16) if f" {signed(value, 16)}(" in sample.text else value
        for value in sample.operands
    ]
    return True


def same_operands(machine: Machine, got: object, wanted: list[Operand]) -> bool:
    """llvm-mc gives PowerPC's addresses 32-bit registers, so there the width does not count."""
    texts = [json.dumps(got), json.dumps(wanted)]
    if machine.root == "PPC":
        texts = [re.sub(r'"X(?=\d)', '"R', text).replace("ZERO8", "ZERO") for text in texts]
    return texts[0] == texts[1]


MENDS = {"BPF": mend_bpf, "AVR": mend_avr, "PPC": mend_ppc}
"""Where llvm-mc's operands are not the instruction's, as llc writes them. False drops a sample."""

INSTRUCTION = re.compile(
    r"^\s*(\S[^\n]*?)\s*(?://|[#;!@]) encoding: \[([^\]]*)\]\n"
    r"((?:[^\n]*fixup[^\n]*\n)*)[^\n]*<MCInst #\d+ (\w+)((?:\n[^\n]*<MCOperand [^\n]*)*)",
    re.MULTILINE,
)
OPERAND = re.compile(r"<MCOperand (\w+):(-?\w*)")


class Assembler:
    """llvm-mc for one machine. It may crash on a line, which then has no verdict."""

    def __init__(self, args: argparse.Namespace, machine: Machine) -> None:
        if not args.llvm_bin:
            raise SetupError("no LLVM tools: pass --llvm-bin or set $LLVM_BIN")
        self.args, self.machine = args, machine
        features = ",".join("+" + name for name in machine.features.split(","))
        self.command = [
            str(Path(args.llvm_bin, "llvm-mc")),
            f"-triple={machine.triple}",
            f"-mattr={features}",
            *machine.printer_flags.split(),
            "--show-encoding",
            "--show-inst",
        ]

    @functools.cached_property
    def registers(self) -> dict[str, str]:
        """Before release 22, llvm-mc lists registers by number, and only the sources name them."""
        root = llvm.target_roots(self.args, [self.machine.root])[0]
        tables = llvm.Oracle(self.args).ask("--gen-register-info", root).require_success(root)
        numbers = tables.read(0, 1 << 18).split(b"NUM_TARGET_REGS")[0].decode()
        return {number: name for name, number in re.findall(r"(\w+) = (\d+),", numbers)}

    def operand(self, kind: str, value: str) -> Operand:
        if kind != "Reg":
            return int(value) if kind == "Imm" else kind
        if value in ("", "0"):
            return None
        return self.registers.get(value) if value.isdecimal() else value

    def run(self, flags: list[str], lines: Sequence[str], refusal: str) -> list[Sample | None]:
        """One answer for each line. A refusal has no opcode."""
        if not lines:
            return []
        done = run([*self.command, *flags], "\n".join(lines) + "\n", self.args.timeout)
        refused = set(map(int, re.findall(rf"^<stdin>:(\d+):\d+: {refusal}", done.stderr, re.M)))
        found = INSTRUCTION.findall(done.stdout)
        if done.returncode not in (0, 1) or len(found) + len(refused) != len(lines):
            if len(lines) == 1:
                return [None]
            half = len(lines) // 2
            return self.run(flags, lines[:half], refusal) + self.run(flags, lines[half:], refusal)
        answers = map(self.sample, found)
        return [Sample("") if n in refused else next(answers) for n in range(1, len(lines) + 1)]

    def sample(self, found: tuple[str, str, str, str, str]) -> Sample:
        text, encoding, fixups, opcode, listed = found
        operands = [self.operand(kind, value) for kind, value in OPERAND.findall(listed)]
        encoding = encoding.replace("0x", "").replace(",", "")
        if fixups:  # Some bits are left to the linker: keep what it would be told.
            encoding += " " + re.sub(r"\s|\.Ltmp\d+", "", fixups)
        return Sample("", opcode, operands, text, encoding)

    def disassemble(self, codes: Iterable[str]) -> dict[str, Sample]:
        unique = list(dict.fromkeys(codes))
        lines = ["[0x" + bytes.fromhex(code).hex(" ").replace(" ", " 0x") + "]" for code in unique]
        answers = self.run(["--disassemble"], lines, "warning: invalid instruction encoding")
        mend = MENDS.get(self.machine.root)
        samples = {}
        for code, answer in zip(unique, answers):
            if answer:
                answer.code = code
                if " " in answer.encoding:
                    answer.encoding = code
                if not (mend and answer.opcode) or mend(answer, answer.opcode):
                    samples[code] = answer
        return samples

    def assemble(self, texts: Iterable[str]) -> dict[str, str]:
        """The encodings of the lines that it takes."""
        unique = list(dict.fromkeys(texts))
        answers = self.run([], unique, "error")
        return {text: it.encoding for text, it in zip(unique, answers) if it and it.opcode}


def run(
    command: Sequence[str], text: str, timeout: float, cwd: Path | str | None = None
) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            input=text,
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=dict(os.environ, LLVM_DISABLE_SYMBOLIZATION="1"),
            timeout=timeout,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise SetupError(f"{command[0]} timed out; raise --timeout") from None
