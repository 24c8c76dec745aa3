// How a slider's travel maps to a parameter's values.

const STEPS = 200;

/**
 * A parameter's limits say what is safe, which is often far more than is useful. So the slider reaches a
 * hundred times the default at most, and is logarithmic if that is still wide. The number field has no such bound.
 * @param {{min: number, max: number, usual: number, isWhole: boolean}} parameter
 */
export function createScale({ min, max, usual, isWhole }) {
  const reach = Math.max(100 * Math.abs(usual), usual === 0 || isWhole ? 1000 : 1);
  const [low, high] = [Math.max(min, -reach), Math.min(max, reach)];
  const isWide = high > (usual === 0 ? 20 : 8 * Math.abs(usual)) && !(isWhole && high - low <= 64);
  // asinh is a logarithm that passes through zero; it is straight below the knee.
  const knee = Math.abs(usual) / 8 || high / 200;
  const warp = (/** @type {number} */ value) => (isWide ? Math.asinh(value / knee) : value);
  const unwarp = (/** @type {number} */ value) => (isWide ? Math.sinh(value) * knee : value);
  const steps = isWhole && !isWide ? Math.min(high - low, STEPS) : STEPS;
  const perStep = (warp(high) - warp(low)) / steps || 1;
  return {
    steps,
    /** @param {number} value */
    stepOf: (value) => Math.round((warp(value) - warp(low)) / perStep),
    /** @param {number} step */
    valueAt(step) {
      if (step <= 0 || step >= steps) return step <= 0 ? low : high;
      const value = +unwarp(warp(low) + step * perStep).toPrecision(3);
      return isWhole ? Math.round(value) : +value.toFixed(6);
    },
  };
}
