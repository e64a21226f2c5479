/** The package's entry where there is no DOM, as when a blog is rendered on a server. It defines no element. */
export class BoundaryLab {}
