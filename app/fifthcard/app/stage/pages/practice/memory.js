// Where each learner has got to, which a reload comes back to.
const stored = () => JSON.parse(localStorage.learners ?? "{}");
const places = () => new Map(stored().places);

let learner = null;

function store(change) {
  const all = places();
  change(all);
  localStorage.learners = JSON.stringify({ last: learner, places: [...all] });
}

/** This tab's, so that two tabs can have a learner each. */
export const lastLearner = () => sessionStorage.learner ?? stored().last ?? null;
export const recalled = () => places().get(learner) ?? {};
export const remember = (changes) => store((all) => all.set(learner, { ...all.get(learner), ...changes }));
export const forget = () => store((all) => all.delete(learner));

/** Before learners had names there was one place, which is the first learner's. */
export function become(name, isFirst) {
  sessionStorage.learner = learner = name;
  if (!isFirst || !localStorage.practice) return remember({});
  remember({ view: "exercise", ...JSON.parse(localStorage.practice) });
  localStorage.removeItem("practice");
}
