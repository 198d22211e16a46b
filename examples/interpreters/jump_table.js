// A textbook interpreter: 30,000 cells of 8 bits, and a table of matching brackets.
"use strict";

const fs = require("fs");

function matchBrackets(code) {
  const partner = new Int32Array(code.length);
  const openBrackets = [];
  for (let position = 0; position < code.length; position++) {
    if (code[position] === "[") {
      openBrackets.push(position);
    } else if (code[position] === "]") {
      partner[position] = openBrackets.pop();
      partner[partner[position]] = position;
    }
  }
  return partner;
}

function run(code, input) {
  const partner = matchBrackets(code);
  const tape = new Uint8Array(30000);
  const output = [];
  let pointer = 0;
  let bytesRead = 0;
  for (let position = 0; position < code.length; position++) {
    switch (code[position]) {
      case ">": pointer++; break;
      case "<": pointer--; break;
      case "+": tape[pointer]++; break;
      case "-": tape[pointer]--; break;
      case "[": if (tape[pointer] === 0) position = partner[position]; break;
      case "]": if (tape[pointer] !== 0) position = partner[position]; break;
      case ".": output.push(tape[pointer]); break;
      case ",": tape[pointer] = input[bytesRead++] ?? 0; break;
    }
    // An array ignores a write past its end, which would turn a fault into an endless loop.
    if (pointer < 0 || pointer >= tape.length) throw new RangeError("the pointer left the tape");
  }
  return Buffer.from(output);
}

process.stdout.write(run(fs.readFileSync(process.argv[2], "latin1"), fs.readFileSync(0)));
