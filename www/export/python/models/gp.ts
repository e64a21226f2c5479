import { type Equivalent, forTask, regresses, type Settings } from "../equivalent.ts";
import { Code, call, source } from "../syntax.ts";

const KERNELS = "sklearn.gaussian_process.kernels";
const SPREAD = "(np.sqrt(X_train.var(axis=0).sum()) or 1)";
/** The least noise, as a share of the amplitude. */
const LEAST_NOISE = 1e-5;

function kernel(spec: Settings): Code {
  const imports = [`${KERNELS}.ConstantKernel`, `${KERNELS}.RBF`];
  if (!spec.optimize) {
    const length = spec.lengthScale === "scale" ? `${SPREAD} / 2` : source(spec.lengthScale);
    return new Code(`ConstantKernel(${source(spec.amplitude)} ** 2) * RBF(${length})`, imports);
  }
  const free = `ConstantKernel(1, (1 / 64, 1024)) * RBF(spread / 2, (spread / 128, spread * 32))`;
  const withSpread = (text: string) => `(lambda spread: ${text})${SPREAD}`;
  if (!regresses(spec)) return new Code(withSpread(free), imports);
  return new Code(withSpread(`${free} + WhiteKernel(0.1, (1e-4, 8))`), [...imports, `${KERNELS}.WhiteKernel`]);
}

export const equivalent: Equivalent = (spec, { classes }) => {
  const noise = Math.max(Number(spec.noise), LEAST_NOISE * Number(spec.amplitude));
  const code = call(forTask(spec, "gaussian_process.GaussianProcess"), {
    kernel: kernel(spec),
    alpha: regresses(spec) && !spec.optimize ? new Code(`${source(noise)} ** 2`) : undefined,
    normalize_y: regresses(spec) || undefined,
    optimizer: spec.optimize ? undefined : null,
  });
  return {
    code,
    takesWeights: false,
    leaning: new Code(
      "(lambda mean, variance: 1 / (1 + np.exp(-mean / np.sqrt(1 + np.pi * variance / 8))))(*model.latent_mean_and_variance(X_all))",
    ),
    since: classes === 2 ? "1.7" : undefined,
    caveats: [Boolean(spec.optimize) && "search", classes > 2 && "averaging"],
  };
};
