// Several people take turns at one laptop, each by name.
import { byId, element } from "../shared/dom.js";
import { become, forget, recalled, remember } from "./memory.js";

let renamedPlace = null;

export function receiveLearner({ name, learners }) {
  if (renamedPlace) forget();
  become(name, name === learners[0]);
  if (renamedPlace) remember(renamedPlace);
  renamedPlace = null;
  byId("learner").replaceChildren(...learners.map((each) => element("option", { value: each, selected: each === name }, each)));
}

/** Whatever was asked for has been refused. */
export const keepLearner = () => (renamedPlace = null);

export function startLearners(send) {
  byId("learner").onchange = ({ target }) => send("learner", { name: target.value });
  byId("add-learner").onclick = () => {
    const name = prompt("What is the new learner's name?");
    if (name !== null) send("learner", { name });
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
