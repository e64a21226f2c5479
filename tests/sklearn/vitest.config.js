import { defineConfig } from "vitest/config";

// Apart from the other tests, because it needs Python with scikit-learn.
export default defineConfig({ test: { include: ["tests/sklearn/*.check.js"], hookTimeout: 600_000 } });
