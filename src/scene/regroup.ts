/**
 * Rearranges a form so that more of it is data and less is code. A sharp union takes in the unions nested in it, and
 * operands that are placed and painted in many different ways are all given one way. The field stays the same.
 */
import { describe } from "./field/table.ts";
import { AXES, isBounded } from "./forms/extent.ts";
import { fold, foldOf, normalized, splitPlanes } from "./forms/fold.ts";
import { createForm, type Form, type Placement } from "./forms/form.ts";
import type { Member } from "./forms/group.ts";
import { TRAITS, type TraitName } from "./forms/sampling.ts";
import { dot, times } from "./forms/support.ts";
import { rotateBy, scale, translate } from "./forms/transform.ts";
import type { Scalar } from "./formula/formula.ts";
import { paintEvenly } from "./material.ts";
import type { Scene } from "./scene.ts";
import * as tuning from "./tuning.ts";

/** A member as a core, and the sum of the placements and even coats of paint around that. */
interface Peeled extends Member, Placement {
  readonly paints: Readonly<Partial<Record<TraitName, readonly Scalar[]>>>;
}

const BARE = { factor: 1, rows: AXES.map((i) => AXES.map((j) => Number(i === j))), offset: [0, 0, 0], paints: {} };

function peel(outer: Peeled): Peeled {
  const { spec, children, numbers } = outer.form;
  const [form] = children;
  if (spec.evenTrait) return peel({ ...outer, form, paints: { [spec.evenTrait]: numbers, ...outer.paints } });
  if (!spec.placement) return outer;
  const { factor = 1, rows, offset = BARE.offset } = spec.placement;
  return peel({
    ...outer,
    form,
    factor: outer.factor * factor,
    rows: rows ? outer.rows.map((row) => times(row, rows)) : outer.rows,
    offset: outer.rows.map((row, axis) => outer.offset[axis] + outer.factor * dot(row, offset)),
  });
}

/** Wraps every core in all that any of them needs. An endless one will be code anyway, and gets only its own. */
function wrappedAlike(all: readonly Peeled[]): Member[] {
  const needsOf = (some: readonly Peeled[]): { isScaled: boolean; isRotated: boolean; traits: TraitName[] } => ({
    isScaled: some.some(({ factor }) => factor !== 1),
    isRotated: some.some(({ rows }) => rows !== BARE.rows),
    traits: (Object.keys(TRAITS) as TraitName[]).filter((trait) => some.some(({ paints }) => paints[trait])),
  });
  const common = needsOf(all);
  return all.map((peeled) => {
    const { form: core, width, factor, rows, offset, paints } = peeled;
    const { isScaled, isRotated, traits } = isBounded(core.extent) ? common : needsOf([peeled]);
    let form = normalized(core);
    if (isScaled) form = scale(form, [factor, factor, factor]);
    if (isRotated) form = rotateBy(form, rows);
    for (const trait of traits) {
      if (paints[trait] || !core.paints.includes(trait))
        form = paintEvenly(form, trait, paints[trait] ?? TRAITS[trait]);
    }
    return { form: translate(form, offset), width };
  });
}

function hasManyStructures(members: readonly Member[]): boolean {
  const stride = Math.ceil(members.length / tuning.sampledMembers);
  const sampled = members.length > tuning.mostStructures ? members.filter((_, i) => i % stride === 0) : [];
  return new Set(sampled.map(({ form }) => describe(form).structure)).size > tuning.mostStructures;
}

const isLarge = ({ leaves }: Form): boolean => leaves >= tuning.leastNestedLeaves;

/** The large forms that are used more than once, and those inside their wrappers. Their code is written only once. */
function sharedIn(root: Form): Set<Form> {
  const [seen, shared] = [new Set<Form>(), new Set<Form>()];
  const visit = (form: Form): void => {
    if (!isLarge(form)) return;
    if (seen.has(form)) shared.add(peel({ ...BARE, form, width: 0 }).form);
    else for (const part of foldOf(form)?.members.map((member) => member.form) ?? form.children) visit(part);
    seen.add(form);
  };
  visit(root);
  return shared;
}

function rearrangedWhole(root: Form): Form {
  const shared = sharedIn(root);
  const done = new Map<Form, Form>();

  /** Gives nothing unless there are enough unions to take in. */
  const flattened = (members: readonly Member[]): Peeled[] | undefined => {
    const flat: Peeled[] = [];
    let unions = 0;
    const take = (member: Peeled): void => {
      const peeled = peel(member);
      const { form: core } = peeled;
      // An endless union may hold a plane, which at the top would become the ground and change the horizon.
      const inner = isLarge(core) && isBounded(core.extent) && !shared.has(core) && foldOf(core);
      if (inner && inner.operation === "union" && inner.joint === "sharp") {
        unions++;
        for (const { form } of inner.members) take({ ...peeled, form });
      } else flat.push(peeled);
    };
    if (members.some(({ form }) => isLarge(form))) for (const member of members) take({ ...BARE, ...member });
    return unions >= tuning.leastNestedUnions ? flat : undefined;
  };

  const rearranged = (form: Form): Form => {
    const folded = foldOf(form);
    if (!folded) {
      const children = form.children.map(visit);
      return children.every((child, i) => child === form.children[i]) ? form : createForm({ ...form.spec, children });
    }
    const { operation, joint, members } = folded;
    const within = <Part extends Member>(part: Part): Part =>
      isLarge(part.form) ? { ...part, form: visit(part.form) } : part;
    const peeled =
      (operation === "union" && joint === "sharp" && flattened(members)) ||
      (hasManyStructures(members) && members.map((member) => peel({ ...BARE, ...member })));
    const changed = peeled ? wrappedAlike(peeled.map(within)) : members.map(within);
    return changed.length === members.length && changed.every((member, i) => member.form === members[i].form)
      ? form
      : fold(operation, joint, changed);
  };

  const visit = (form: Form): Form => {
    const known = done.get(form) ?? (isLarge(form) ? rearranged(form) : form);
    done.set(form, known);
    return known;
  };
  return visit(root);
}

const regroupedScenes = new WeakMap<Scene, Scene>();

/** It is remembered, so that all the fields of a scene share their groups. */
export function regrouped(scene: Scene): Scene {
  if (!regroupedScenes.has(scene)) {
    const form = rearrangedWhole(scene.form);
    regroupedScenes.set(scene, form === scene.form ? scene : { ...scene, form, parts: splitPlanes(form) });
  }
  return regroupedScenes.get(scene) as Scene;
}
