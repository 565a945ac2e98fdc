import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { hasChromium } from "../support/chromium.ts";
import { useSite } from "./site.ts";

/** `differing` draws the world with a marched shape and then with a mesh of the same form, and compares the two. */
const SETUP = `<canvas width="128" height="96"></canvas><script type="module">
import * as THREE from "three";
import { MarchedShape } from "marchlight/three";
const world = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(40, 4 / 3, 0.1, 50);
camera.position.set(2, 2.5, 5);
camera.lookAt(0, 0, 0);
const mesh = (geometry, color) => new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.45 }));
function draw(renderer, eye) {
  const [gl, data] = [renderer.getContext(), new Uint8Array(4 * 128 * 96)];
  renderer.render(world, eye);
  gl.readPixels(0, 0, 128, 96, gl.RGBA, gl.UNSIGNED_BYTE, data);
  return data;
}
function differing(renderer, marched, twin, eye = camera) {
  const [ours, theirs, neither] = [[marched], [twin], []].map((objects) => {
    for (const object of objects) world.add(object);
    const data = draw(renderer, eye);
    world.remove(marched, twin);
    return data;
  });
  const count = (a, b) =>
    a.filter((_, i) => i % 4 === 0 && [0, 1, 2].some((c) => Math.abs(a[i + c] - b[i + c]) > 12)).length;
  return { subject: count(theirs, neither), wrong: count(ours, theirs) };
}
Object.assign(globalThis, { THREE, MarchedShape, world, camera, mesh, draw, differing });
</script>`;

function expectAlike({ subject, wrong }, share: number) {
  expect(subject).toBeGreaterThan(800);
  expect(wrong / subject).toBeLessThan(share);
}

describe.runIf(hasChromium)("marchlight/three", () => {
  const site = useSite();
  const open = (): Promise<Page> => site.open(SETUP);

  test.each([{}, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }])(
    "a shape and a mesh cut through each other as two meshes do, with %o",
    async (options) => {
      const outcomes = await (await open()).evaluate((options) => {
        const renderer = new THREE.WebGLRenderer({ canvas, ...options });
        const sun = new THREE.DirectionalLight("#fff", 2);
        sun.position.set(1, 2, 3);
        world.fog = new THREE.Fog("#000", 3, 12);
        world.add(sun, new THREE.AmbientLight("#fff", 0.5), mesh(new THREE.BoxGeometry(3.5, 0.7, 0.9), "#26f"));
        const pair = [new MarchedShape(sphere(1).color("#f42")), mesh(new THREE.SphereGeometry(1, 96, 64), "#f42")];
        for (const object of pair) {
          object.position.set(0.3, 0.1, 0);
          object.rotation.set(0.2, 0, 0.5);
          object.scale.set(-1.3, 0.9, 1);
        }
        const flat = new THREE.OrthographicCamera(-2, 2, 1.5, -1.5, -1, 20);
        flat.position.copy(camera.position);
        flat.lookAt(0, 0, 0);
        return [camera, flat].map((eye) => differing(renderer, ...pair, eye));
      }, options);
      for (const outcome of outcomes) expectAlike(outcome, 0.01);
    },
  );

  test("casts and takes shadows as a mesh does", async () => {
    const outcome = await (await open()).evaluate(() => {
      const renderer = new THREE.WebGLRenderer({ canvas });
      renderer.shadowMap.enabled = true;
      const [sun, lamp] = [new THREE.DirectionalLight("#fff", 2), new THREE.PointLight("#fff", 25)];
      const [floor, bar] = [
        mesh(new THREE.BoxGeometry(9, 0.1, 9), "#fff"),
        mesh(new THREE.BoxGeometry(4, 0.1, 0.3), "#26f"),
      ];
      const pair = [new MarchedShape(sphere(1).color("#f42")), mesh(new THREE.SphereGeometry(1, 96, 64), "#f42")];
      sun.position.set(-2, 5, 2);
      lamp.position.set(3, 3, 1);
      floor.position.y = -1.2;
      bar.position.set(0, 1.4, 0.9);
      for (const light of [sun, lamp]) light.shadow.mapSize.set(256, 256);
      for (const object of [sun, lamp, bar, ...pair]) object.castShadow = true;
      for (const object of [floor, ...pair]) object.receiveShadow = true;
      world.add(sun, lamp, floor, bar);
      return differing(renderer, ...pair);
    });
    expectAlike(outcome, 0.05);
  });

  test("a large, moving shape is drawn from pruned lists, and answers a Raycaster", async () => {
    const { picture, hits, misses } = await (await open()).evaluate(async () => {
      const places = Array.from({ length: 30 }, (_, i) => [0.3 * (i % 6) - 0.75, 0.3 * Math.floor(i / 6) - 0.6]);
      const balls = places.map(([x, y], i) => sphere(param("radius", 0.05)).translate([x, y, time.mul(i / 100)]));
      const [marched, twin] = [new MarchedShape(union(balls).color("#fff")), new THREE.Group()];
      for (const [i, [x, y]] of places.entries())
        twin.add(mesh(new THREE.SphereGeometry(0.12, 48, 32).translate(x, y, i / 50), "#fff"));
      for (const object of [marched, twin]) object.scale.setScalar(2);
      marched.set({ radius: 0.12 });
      marched.time = 2;
      await marched.ready;
      world.add(new THREE.AmbientLight("#fff", 2));
      const picture = differing(new THREE.WebGLRenderer({ canvas }), marched, twin);
      const cast = (x, far) =>
        new THREE.Raycaster(new THREE.Vector3(x, 0, 5), new THREE.Vector3(0, 0, -1), 0, far).intersectObject(marched);
      const hits = cast(0.3).map(({ distance, normal, shape }) => [distance, normal.z, balls.indexOf(shape)]);
      const misses = cast(0).length + cast(0.3, 4).length;
      marched.dispose();
      return { picture, hits, misses };
    });
    expectAlike(picture, 0.03);
    expect(hits).toEqual([[expect.closeTo(5 - 2 * (0.3 + 0.12), 2), expect.closeTo(1, 2), 15]]);
    expect(misses).toBe(0);
  });
});
