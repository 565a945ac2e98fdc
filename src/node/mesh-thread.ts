/** What the pool's threads load when they first help with a mesh. */
export { stitch as default } from "../mesh/contour/stitch.ts";
