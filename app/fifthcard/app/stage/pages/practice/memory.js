// Where each learner has got to, which a reload comes back to.
export const isCourse = new URLSearchParams(location.search).has("assistant");

// The set-up's lesson is for whoever is there now, and leaves the learners' own places alone.
const storage = isCourse ? sessionStorage : localStorage;
const stored = () => JSON.parse(storage.learners ?? "{}");
const places = () => new Map(stored().places);

let learner = null;

function store(change) {
  const all = places();
  change(all);
  storage.learners = JSON.stringify({ last: learner, places: [...all] });
}

/** This tab's, so that two tabs can have a learner each. */
export const lastLearner = () => sessionStorage.learner ?? stored().last ?? null;
export const recalled = () => places().get(learner) ?? {};
export const remember = (changes) => store((all) => all.set(learner, { ...all.get(learner), ...changes }));
export const forget = () => store((all) => all.delete(learner));

/** Before learners had names there was one place, which is the first learner's. */
export function become(name, isFirst) {
  sessionStorage.learner = learner = name;
  if (isCourse || !isFirst || !localStorage.practice) return remember({});
  remember({ view: "exercise", ...JSON.parse(localStorage.practice) });
  localStorage.removeItem("practice");
}
