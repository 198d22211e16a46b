// Shows one step of the walkthrough at a time. The step's ops cut the source into stretches, each
// from one op's command up to the next op's. Whatever lies in one stretch is coloured alike and
// chosen together, in every pane.
'use strict';

const COLOURS = 5;
const MAX_SENTENCES = 4;  // Of the status line, as one stretch can hold many loops.
const ROWS_PER_BLOCK = 200;  // A browser lays out only the blocks in view.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const commandRuns = data.source.filter((piece) => 'position' in piece);
const thousands = (count) => count.toLocaleString('en');
const compact = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});

function element(tag, text = '', className = '') {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

// The index of the last of the sorted items whose key is at most `value`, or -1.
function lastAtMost(items, value, key = (item) => item) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= value) low = middle + 1; else high = middle;
  }
  return low - 1;
}

function labelOf(position) {
  const run = commandRuns[lastAtMost(commandRuns, position, (each) => each.position)];
  return `${run.line}:${run.column + position - run.position}`;
}

// Lines are [position, text, change], where the change is '+', '-' or absent.
function listSteps() {
  let ir = [];
  const passes = data.steps.map((step, index) => {
    const diff = step.diff ?? ir;
    ir = diff.filter((line) => line[2] !== '-').map((line) => line.slice(0, 2));
    const earlier = data.steps[index - 1];
    return {...step, isIdle: step.diff === null, diff, ir, earlier, machine: 'assembly'};
  });
  const lowering = (name, summary) =>
    ({name, summary, diff: ir, ir, machine: name, made: [], declined: [], rewrites: []});
  return [...passes,
    lowering('lir', 'turns the IR into basic blocks, and keeps cells in values'),
    lowering('assembly', `gives the values registers, and emits ${data.cpu} instructions`)];
}

const steps = listSteps();
let stepIndex = 0;
let starts = [];  // Where each stretch starts.
let chosen = null;  // A position, so that it lasts from step to step.

const stretchOf = (position) => lastAtMost(starts, position);
const colourOf = (position) => `c${stretchOf(position) % COLOURS}`;

class Pane {
  constructor(id) {
    this.box = byId(id);
    this.box.addEventListener('click', (event) => this.pick(this.indices.get(event.target)));
    this.box.addEventListener('keydown', (event) => this.onKey(event));
    this.box.addEventListener('mouseover', (event) => {
      markEverywhere('hovered', this.links[this.indices.get(event.target)]?.position ?? null);
    });
    this.box.addEventListener('mouseleave', () => markEverywhere('hovered', null));
  }

  // `links` are those nodes in the rows that have a position, in their order on the page.
  fill(rows, links) {
    this.links = links;
    this.indices = new Map(links.map((link, index) => [link.node, index]));
    this.nodesByStretch = new Map();
    for (const {node, position} of links) {
      const stretch = stretchOf(position);
      if (!this.nodesByStretch.has(stretch)) this.nodesByStretch.set(stretch, []);
      this.nodesByStretch.get(stretch).push(node);
    }
    this.marked = {};
    this.cursor = -1;
    this.box.replaceChildren();
    for (let first = 0; first < rows.length; first += ROWS_PER_BLOCK) {
      const block = element('div', '', rows.length > ROWS_PER_BLOCK ? 'block' : '');
      block.append(...rows.slice(first, first + ROWS_PER_BLOCK));
      this.box.append(block);
    }
  }

  showLines(lines) {
    const links = [];
    const rows = lines.map(([position, text, change]) => {
      const node = element('div', text, 'row');
      if (change) node.dataset.change = change;
      if (position !== null) {
        node.dataset.label = labelOf(position);
        node.classList.add(colourOf(position));
        links.push({node, position});
      }
      return node;
    });
    this.fill(rows, links);
  }

  showSource() {
    const [rows, links] = [[], []];
    const startRow = () => {
      rows.push(element('div', '', 'row'));
      rows.at(-1).dataset.label = rows.length;
    };
    startRow();
    for (const {text, position: start} of data.source) {
      if (start === undefined) {
        text.split(/\r?\n/).forEach((comment, index) => {
          if (index > 0) startRow();
          rows.at(-1).append(comment);
        });
        continue;
      }
      for (let position = start; position < start + text.length;) {
        const end = starts[stretchOf(position) + 1] ?? Infinity;
        const node = element('span', text.slice(position - start, end - start), colourOf(position));
        rows.at(-1).append(node);
        links.push({node, position});
        position = end;
      }
    }
    this.fill(rows, links);
  }

  nodesAt(position) {
    return position === null ? [] : this.nodesByStretch.get(stretchOf(position)) ?? [];
  }

  // Where a later pass has merged a stretch away, its code is most likely in the one before.
  firstNodeNear(position) {
    let stretch = stretchOf(position);
    while (stretch > 0 && !this.nodesByStretch.has(stretch)) --stretch;
    return this.nodesByStretch.get(stretch)?.[0];
  }

  mark(className, nodes) {
    for (const node of this.marked[className] ?? []) node.classList.remove(className);
    for (const node of nodes) node.classList.add(className);
    this.marked[className] = nodes;
  }

  // Scrolls this pane alone, where scrollIntoView would move the page too.
  moveCursorTo(node) {
    if (node === undefined) return;
    this.cursor = this.indices.get(node);
    this.mark('cursor', [node]);
    node.closest('.block')?.classList.remove('block');  // So that the node has a place.
    const scroll = () => {
      if (this.links[this.cursor]?.node !== node) return;
      const [inner, outer] = [node.getBoundingClientRect(), this.box.getBoundingClientRect()];
      if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
      this.box.scrollTop += inner.top - outer.top - outer.height / 3;
    };
    scroll();
    // Blocks that come into view change their height.
    requestAnimationFrame(() => requestAnimationFrame(scroll));
  }

  pick(index) {
    const link = this.links[index];
    if (link === undefined) return;
    choose(link.position, this);
    this.moveCursorTo(link.node);
  }

  onKey(event) {
    const targets =
      {ArrowUp: this.cursor - 1, ArrowDown: this.cursor + 1, Home: 0, End: this.links.length - 1};
    if (!(event.key in targets)) return;
    event.preventDefault();
    this.pick(targets[event.key]);
  }
}

const panes = {source: new Pane('source'), ir: new Pane('ir'), machine: new Pane('machine')};

function markEverywhere(className, position) {
  for (const pane of Object.values(panes)) pane.mark(className, pane.nodesAt(position));
}

function choose(position, origin = null) {
  chosen = position;
  markEverywhere('chosen', position);
  for (const pane of Object.values(panes)) {
    if (pane !== origin) pane.moveCursorTo(pane.firstNodeNear(position));
  }
  const step = steps[stepIndex];
  const here = ([source]) => source !== null && stretchOf(source) === stretchOf(position);
  const count = (lines, noun) => {
    const total = lines.filter(here).length;
    return `${thousands(total)} ${noun}${total === 1 ? '' : 's'}`;
  };
  byId('status').textContent = [
    `${labelOf(position)}: ${count(step.ir, 'op')} and ` +
      `${count(data[step.machine], `${step.machine === 'lir' ? 'LIR' : 'assembly'} line`)}.`,
    ...(data[step.machine].some(here) ? [] : ['It was merged into other code, or dropped.']),
    ...step.made.filter(here).map(([source, text]) => `Loop ${labelOf(source)}: ${text}.`),
    ...step.declined.filter(here).map(([, text]) => `Declined: ${text}.`),
  ].slice(0, MAX_SENTENCES).join(' ');
}

function describeFigures(step) {
  if (!('executed' in step)) return `${thousands(data[step.name].length)} lines.`;
  const changed = (change) => thousands(step.diff.filter((line) => line[2] === change).length);
  const changes = step.isIdle ? ', unchanged' : ` (+${changed('+')}, −${changed('-')})`;
  const size = `Ops: ${thousands(step.ir.length)}${step.earlier ? changes : ''}.`;
  if (step.executed === null) return `${size} Executed: ${step.whyUncounted}.`;
  const earlier = step.earlier?.executed ?? step.executed;
  const was = earlier === step.executed ? '' : `, from ${thousands(earlier)}`;
  return `${size} Executed: ${thousands(step.executed)}${was}.`;
}

function showNotes(id, notes, whenEmpty) {
  byId(id).replaceChildren();
  for (const [position, text] of notes) {
    const [item, button] = [element('li', text), element('button', labelOf(position))];
    button.addEventListener('click', () => choose(position));
    item.prepend(button);
    byId(id).append(item);
  }
  if (notes.length === 0) byId(id).append(element('li', whenEmpty));
}

function showStep(index) {
  stepIndex = index;
  const step = steps[index];
  const positions = new Set([commandRuns[0]?.position ?? 0, ...step.ir.map((line) => line[0])]);
  starts = [...positions].sort((a, b) => a - b);

  byId('headline').replaceChildren(element('b', step.name), ` ${step.summary}.`);
  byId('figures').textContent = describeFigures(step);
  byId('ir-title').textContent = `IR after ${'executed' in step ? step.name : 'all passes'}`;
  byId('machine-title').textContent =
    `${step.machine === 'lir' ? 'LIR' : `Assembly for ${data.cpu}`}, after all passes`;
  byId('rewrites').textContent = step.rewrites.join(', ');
  showNotes('made', step.made, 'No loop took a new form.');
  showNotes('declined', step.declined, 'This step gave no reason against any loop.');
  panes.source.showSource();
  panes.ir.showLines(step.diff);
  panes.machine.showLines(data[step.machine]);

  const nav = byId('steps');
  nav.querySelector('[aria-current]')?.removeAttribute('aria-current');
  nav.children[index].setAttribute('aria-current', 'step');
  nav.scrollLeft = nav.children[index].offsetLeft - nav.clientWidth / 3;
  if (chosen !== null) {
    choose(chosen);
  } else {
    const firstChange = panes.ir.links.find(({node}) => node.dataset.change);
    if (firstChange === undefined) return;
    for (const pane of Object.values(panes)) {
      pane.moveCursorTo(pane.firstNodeNear(firstChange.position));
    }
  }
}

function stepBy(distance) {
  const step = steps[stepIndex + distance];
  if (step === undefined) return;
  showStep(stepIndex + distance);
  location.replace(`#${step.name}`);
}

const indexInAddress = () => Math.max(0, steps.findIndex(({name}) => `#${name}` === location.hash));

for (const step of steps) {
  const link = element('a', step.name, step.isIdle ? 'idle' : '');
  link.href = `#${step.name}`;
  const executed = step.executed === null ? 'no count' : `${compact.format(step.executed)} run`;
  link.append(element('small', 'executed' in step ? executed : ''));
  byId('steps').append(link);
}
byId('previous').addEventListener('click', () => stepBy(-1));
byId('next').addEventListener('click', () => stepBy(1));
document.querySelector('.table').addEventListener('click', (event) => {
  if (event.target.closest('a')) scrollTo(0, 0);
});
addEventListener('keydown', (event) => {
  const distance = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (!distance || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  stepBy(distance);
});
addEventListener('hashchange', () => {
  if (indexInAddress() !== stepIndex) showStep(indexInAddress());
});
showStep(indexInAddress());
