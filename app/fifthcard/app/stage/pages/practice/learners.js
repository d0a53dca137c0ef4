// Several people take turns at one laptop, each by name.
import { byId, element, redraw } from "../shared/dom.js";
import { become, forget, lastLearner, recalled, remember } from "./memory.js";

let renamedPlace = null;
let isAdding = false;

export function drawLearners(learners) {
  const name = lastLearner();
  redraw(byId("learner"), [learners, name], () => learners.map((each) => element("option", { value: each, selected: each === name }, each)));
}

/** Returns any news for the learner. */
export function receiveLearner({ name, learners }) {
  const wasThere = isAdding && [...byId("learner").options].some(({ value }) => value === name);
  isAdding = false;
  if (renamedPlace) forget();
  become(name, name === learners[0]);
  if (renamedPlace) remember(renamedPlace);
  renamedPlace = null;
  drawLearners(learners);
  return wasThere ? `There is already a learner called ${name}. This is where they have got to.` : "";
}

/** Whatever was asked for has been refused. */
export function keepLearner() {
  renamedPlace = null;
  isAdding = false;
}

export function startLearners(send) {
  byId("learner").onchange = ({ target }) => send("learner", { name: target.value });
  byId("add-learner").onclick = () => {
    const name = prompt("What is the new learner's name?");
    isAdding = name !== null;
    if (isAdding) send("learner", { name });
  };
  byId("rename-learner").onclick = () => {
    const name = prompt("What is this learner's name?", byId("learner").value);
    if (name === null) return;
    renamedPlace = recalled();
    send("rename-learner", { name });
  };
  byId("remove-learner").onclick = () => {
    if (!confirm(`Forget the lessons, streaks and times of ${byId("learner").value}?`)) return;
    forget();
    send("remove-learner");
  };
}
