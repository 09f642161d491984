const IRREGULAR = new Map(
  Object.entries({
    mice: "mouse", lice: "louse", men: "man", women: "woman", children: "child", teeth: "tooth", feet: "foot",
    loci: "locus", nuclei: "nucleus", nucleoli: "nucleolus", foci: "focus", fungi: "fungus", villi: "villus",
    microvilli: "microvillus", stimuli: "stimulus", alveoli: "alveolus", glomeruli: "glomerulus", uteri: "uterus",
    bronchi: "bronchus", hippocampi: "hippocampus", testes: "testis", axes: "axis", analyses: "analysis",
    hypotheses: "hypothesis", metastases: "metastasis", meioses: "meiosis", mitoses: "mitosis", matrices: "matrix",
    cortices: "cortex", indices: "index", bacteria: "bacterium", mitochondria: "mitochondrion", cilia: "cilium",
    epithelia: "epithelium", ganglia: "ganglion", flagella: "flagellum", cerebella: "cerebellum", sera: "serum",
    criteria: "criterion", spermatozoa: "spermatozoon", viruses: "virus", fetuses: "fetus", lenses: "lens",
    sinuses: "sinus", leaves: "leaf", calves: "calf", mosquitoes: "mosquito",
  }),
); // prettier-ignore

const LOOKS_PLURAL = /(?:ss|us|is|ics|species|series|lens|pancreas|diabetes|herpes|rabies|elegans|myces)$/;

/** The singular of an English noun in lower case. Anything else comes back as it was. */
export function singular(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  if (word.length < 4 || LOOKS_PLURAL.test(word)) return word;
  if (/[a-z]{2}ies$/.test(word)) return `${word.slice(0, -3)}y`;
  if (/(?:ss|x|ch|sh)es$/.test(word)) return word.slice(0, -2);
  return /(?:[a-z]s|[a-z]{3}ae)$/.test(word) ? word.slice(0, -1) : word;
}
