export default import.meta.glob<Record<string, string>>(["./*.json", "./names/*.json"], {
  eager: true,
  import: "default",
});
