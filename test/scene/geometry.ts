// Distances found another way than the shapes find theirs: from triangles, outlines and searches, in doubles.
export const sub = (a, b) => a.map((part, i) => part - b[i]);
const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0);
const cross = (a, b) => [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
export const between = (a, b) => Math.hypot(...sub(a, b));

/** The least value of a function that falls and then rises. */
export function minimum(f, low, high) {
  let [a, b] = [low, high];
  for (let i = 0; i < 36; i++) {
    const third = (b - a) / 3;
    if (f(a + third) < f(b - third)) b -= third;
    else a += third;
  }
  return f(a);
}

/** By the triangle's sides: to an end if the angle there is obtuse, and otherwise its height. */
export function toSegment(p, a, b) {
  const [toA, toB, length] = [between(p, a), between(p, b), between(a, b)];
  if (Math.abs(toA ** 2 - toB ** 2) >= length ** 2) return Math.min(toA, toB);
  return Math.sqrt(Math.max(toA ** 2 - ((toA ** 2 + length ** 2 - toB ** 2) / (2 * length)) ** 2, 0));
}

const edgesOf = (corners) => corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);

/** Inside is told by the angle that the outline sweeps. */
export const outline = (corners) => (p) => {
  const edges = edgesOf(corners);
  const swept = edges
    .map(([a, b]) => [sub(a, p), sub(b, p)])
    .map(([a, b]) => Math.atan2(a[0] * b[1] - a[1] * b[0], dot(a, b)));
  const sign = Math.abs(swept.reduce((a, b) => a + b)) > 3 ? -1 : 1;
  return sign * Math.min(...edges.map(([a, b]) => toSegment(p, a, b)));
};

export const revolved = (profile) => {
  const whole = outline([...profile, ...profile.map(([x, y]) => [-x, y]).reverse()]);
  return ([x, y, z]) => whole([Math.hypot(x, z), y]);
};

/** A convex solid, from its flat faces. It must hold the origin. */
export const polyhedron = (faces) => (p) => {
  const measured = faces.map((face) => {
    const across = cross(sub(face[1], face[0]), sub(face[2], face[0]));
    const isOver = edgesOf(face).every(([a, b]) => dot(cross(sub(b, a), sub(p, a)), across) >= 0);
    const height = (Math.sign(dot(across, face[0])) * dot(sub(p, face[0]), across)) / Math.hypot(...across);
    return {
      height,
      distance: isOver ? Math.abs(height) : Math.min(...edgesOf(face).map(([a, b]) => toSegment(p, a, b))),
    };
  });
  return (measured.every(({ height }) => height < 0) ? -1 : 1) * Math.min(...measured.map(({ distance }) => distance));
};

export const ring = (count, radiusAt) =>
  Array.from({ length: count }, (_, i) => [Math.sin, Math.cos].map((f) => radiusAt(i) * f((2 * Math.PI * i) / count)));

export const lifted = (corners, y) => corners.map(([x, z]) => [x, y, z]);

export const fan = (base, apex) => edgesOf(base).map((edge) => [...edge, apex]);

export function column(corners, height) {
  const [low, high] = [lifted(corners, -height / 2), lifted(corners, height / 2)];
  return polyhedron([low, high, ...edgesOf(low).map(([a, b]) => [a, b, b.with(1, height / 2), a.with(1, height / 2)])]);
}

export const cuboid = ([x, y, z]) =>
  column(
    [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
    ].map(([u, v]) => [(u * x) / 2, (v * z) / 2]),
    y,
  );

/** Searches one octant of the surface, where the distance has a single dip. */
export const ellipsoidal = (radii) => (p) => {
  const q = p.map(Math.abs);
  const at = (u, v) =>
    [Math.cos(u) * Math.cos(v), Math.sin(u), Math.cos(u) * Math.sin(v)].map((part, i) => part * radii[i]);
  const distance = minimum((u) => minimum((v) => between(q, at(u, v)), 0, Math.PI / 2), 0, Math.PI / 2);
  return Math.hypot(...q.map((part, i) => part / radii[i])) < 1 ? -distance : distance;
};
