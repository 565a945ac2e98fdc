/** Random nested scenes, each with a twin in plain JavaScript that gives its distance and colour. */
import { box, difference, intersection, sphere, time, union } from "../../dist/index.js";
import { randomOf } from "./support.ts";

const UNPAINTED = [0.62, 0.6, 0.57];

const nearer = (a, b) => (b.distance < a.distance ? b : a);
const negated = (sample) => ({ ...sample, distance: -sample.distance });

function blended(a, b, width) {
  const gap = a.distance - b.distance;
  const t = Math.min(Math.max(0.5 + gap / (2 * width), 0), 1);
  return {
    distance: Math.min(a.distance, b.distance) - Math.max(width - Math.abs(gap), 0) ** 2 / (4 * width),
    color: a.color.map((part, i) => part + (b.color[i] - part) * t * t * (3 - 2 * t)),
  };
}

function turnedBack(p, axis, angle) {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return p.with(u, cosine * p[u] + sine * p[v]).with(v, cosine * p[v] - sine * p[u]);
}

const movedBack = (p, offset) => p.map((x, i) => x - offset[i]);

const moved = ({ shape, at }, offset) => ({ shape: shape.translate(offset), at: (p) => at(movedBack(p, offset)) });

function scaled({ shape, at }, factors) {
  const sampleAt = (p) => {
    const { distance, color } = at(p.map((x, i) => x / factors[i]));
    return { distance: distance * Math.min(...factors), color };
  };
  return { shape: shape.scale(factors), at: sampleAt };
}

function joined(combine, parts, blend) {
  const isNegated = (i) => combine === intersection || (combine === difference && i === 0);
  const at = (p) => {
    const folded = parts
      .map((part, i) => (isNegated(i) ? negated(part.at(p)) : part.at(p)))
      .reduce((a, b) => (blend ? blended(a, b, blend) : nearer(a, b)));
    return combine === union ? folded : negated(folded);
  };
  const shapes = parts.map(({ shape }) => shape);
  return { shape: combine(shapes, { blend }), at };
}

const ball = (radius) => ({
  shape: sphere(radius),
  at: (p) => ({ distance: Math.hypot(...p) - radius, color: UNPAINTED }),
});

function block(sides) {
  const at = (p) => {
    const beyond = p.map((x, i) => Math.abs(x) - sides[i] / 2);
    const distance = Math.hypot(...beyond.map((x) => Math.max(x, 0))) + Math.min(Math.max(...beyond), 0);
    return { distance, color: UNPAINTED };
  };
  return { shape: box(sides), at };
}

/** `at` holds at the time `moment`. */
export function twinsOf(seed, moment) {
  const random = randomOf(Math.imul(seed, 2654435761));
  const between = (low, high) => low + ((high - low) * (random() + 1)) / 2;
  const three = (low, high) => [0, 1, 2].map(() => between(low, high));
  const pick = (list) => list[Math.floor(between(0, list.length))];

  const turn = ({ shape, at }, angle = 3 * random(), now = angle, axis = pick([0, 1, 2])) => ({
    shape: shape[`rotate${"XYZ"[axis]}`](angle),
    at: (p) => at(turnedBack(p, axis, now)),
  });
  const placements = [
    turn,
    turn,
    (part) => moved(part, three(-0.2, 0.2)),
    (part) => scaled(part, Array(3).fill(between(0.7, 1.3))),
    ({ shape, at }, color = three(0, 1)) => ({ shape: shape.color(color), at: (p) => ({ ...at(p), color }) }),
    ({ shape, at }) => ({ shape: shape.material({ roughness: between(0.2, 1) }), at }),
  ];
  const obstacles = [
    (part) => scaled(part, three(0.7, 1.3)),
    (part, speed = random()) => turn(part, time.mul(speed), moment * speed),
    ({ shape, at }, phase = random()) => ({
      shape: shape.translate([0, time.add(phase).sin().mul(0.3), 0]),
      at: (p) => at(movedBack(p, [0, 0.3 * Math.sin(moment + phase), 0])),
    }),
    (part, { shape, at } = moved(part, [0.2, 0, 0])) => ({
      shape: shape.mirror("x"),
      at: (p) => nearer(at(p), at(p.with(0, -p[0]))),
    }),
    ({ shape, at }) => ({
      shape: shape.color((p) => [p.x.sin().abs(), 0.1, 0.9]),
      at: (p) => ({ ...at(p), color: [Math.abs(Math.sin(p[0])), 0.1, 0.9] }),
    }),
  ];
  const dressed = (part) =>
    [0, 1, 2].reduce((all) => (random() < -0.4 ? all : pick(random() > 0.85 ? obstacles : placements)(all)), part);

  function cluster([count, ...inner], reach) {
    if (!count) return random() < 0 ? ball(between(0.1, 0.2)) : block(three(0.15, 0.35));
    const parts = [];
    while (parts.length < count)
      parts.push(parts.length > 0 && random() > 0.9 ? pick(parts) : dressed(cluster(inner, reach / 2.5)));
    const placed = parts.map((part) => moved(part, three(-reach, reach)));
    const blend = between(0.05, 0.2);
    return pick([
      ...Array(6).fill(() => joined(union, placed)),
      () => joined(union, placed, blend),
      () => joined(difference, [ball(reach), ...placed], pick([0, blend])),
      () => joined(intersection, [dressed(joined(union, placed)), ball(1.3 * reach)], pick([0, blend])),
    ])();
  }

  const SHAPES = [[20, 5], [6, 4, 5], [90], [18, 13]];
  return dressed(cluster(SHAPES[seed % SHAPES.length], 2));
}
