// The oldest browsers that the page supports. School computers on Windows 7 stop at this Chrome and this Firefox.
export const OLDEST = { chrome: 109, firefox: 115, safari: 17 };

/** As the bundler names them. */
export const BUILD_TARGET = Object.entries(OLDEST).map(([browser, version]) => `${browser}${version}`);
