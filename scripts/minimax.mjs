// Derives the polynomial coefficients in src/builtins by the Remez exchange. Usage: node scripts/minimax.mjs

/** Solves a linear system, given as rows that end in their right-hand sides. */
function solve(rows) {
  for (let i = 0; i < rows.length; i++) {
    const pivot = rows.slice(i).reduce((best, row) => (Math.abs(row[i]) > Math.abs(best[i]) ? row : best));
    rows[rows.indexOf(pivot)] = rows[i];
    rows[i] = pivot.map((entry) => entry / pivot[i]);
    rows.forEach((row, j) => {
      if (j !== i) rows[j] = row.map((entry, k) => entry - row[i] * rows[i][k]);
    });
  }
  return rows.map((row) => row.at(-1));
}

/** The point of greatest error in each stretch where the error keeps its sign. */
function extremaOf(error, grid) {
  const extrema = [];
  for (const x of grid) {
    const last = extrema.at(-1);
    if (last === undefined || error(x) > 0 !== error(last) > 0) extrema.push(x);
    else if (Math.abs(error(x)) > Math.abs(error(last))) extrema[extrema.length - 1] = x;
  }
  return extrema;
}

/** The c that minimise the greatest |(sum of c[i] x^powers[i]) - target(x)| / scale(x) for x between 0 and `end`. */
function fit({ target, powers, end, scale = () => 1 }) {
  const grid = Array.from({ length: 20_000 }, (_, i) => (end * (i + 100)) / 20_099);
  const count = powers.length + 1;
  let nodes = Array.from({ length: count }, (_, i) => (end * (i + 1)) / count);
  let result;
  for (let round = 0; round < 20 && nodes.length === count; round++) {
    const rows = nodes.map((x, i) => [...powers.map((power) => x ** power), (-1) ** i * scale(x), target(x)]);
    const coefficients = solve(rows).slice(0, -1);
    const error = (x) => (coefficients.reduce((sum, c, i) => sum + c * x ** powers[i], 0) - target(x)) / scale(x);
    nodes = extremaOf(error, grid);
    result = { coefficients, error: Math.max(...nodes.map((x) => Math.abs(error(x)))) };
  }
  return result;
}

// Large arguments can round to the wrong multiple of pi, which leaves a little more than a quarter turn.
const QUARTER_TURN = Math.PI / 2 + 0.005;
const log2OfRatio = (s) => Math.log2((1 + s) / (1 - s));
const linearOfDarkness = (x) => ((1.055 - x) / 1.055) ** 2.4;

const PROBLEMS = {
  sin: { target: (x) => Math.sin(x) - x, powers: [3, 5, 7, 9], end: QUARTER_TURN },
  cos: { target: (x) => Math.cos(x) - 1, powers: [2, 4, 6, 8], end: QUARTER_TURN },
  asin: { target: (x) => Math.asin(x) - x, powers: [3, 5, 7, 9], end: 0.5, scale: Math.asin },
  acos: {
    target: (x) => Math.acos(x) / Math.sqrt(1 - x) - Math.PI / 2,
    powers: [1, 2, 3, 4, 5, 6],
    end: 0.9999,
    scale: (x) => 1 / Math.sqrt(1.01 - x),
  },
  atan: { target: (x) => Math.atan(x) - x, powers: [3, 5, 7, 9, 11, 13], end: 1 },
  exp2: { target: (x) => 2 ** x - 1, powers: [1, 2, 3, 4, 5], end: 1, scale: (x) => 2 ** x },
  log2: { target: log2OfRatio, powers: [1, 3, 5], end: 3 - 2 * Math.SQRT2, scale: log2OfRatio },
  srgb: {
    target: (x) => linearOfDarkness(x) - 1,
    powers: [1, 2, 3, 4, 5, 6],
    end: 244 / 255,
    scale: (x) => linearOfDarkness(x) ** 0.5,
  },
};

for (const [name, problem] of Object.entries(PROBLEMS)) {
  const { coefficients, error } = fit(problem);
  const floats = coefficients.map((c) => Number(Math.fround(c).toPrecision(9)));
  console.log(`${name}: [${floats.join(", ")}], error ${error.toExponential(1)}`);
}
