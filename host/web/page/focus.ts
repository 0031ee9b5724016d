// When an update takes away the control that has the focus, the keyboard keeps its place.

export function keepFocus(): void {
  let [control, holders]: [Element | undefined, HTMLElement[]] = [undefined, []];
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element)) return;
    control = target;
    holders = [...document.querySelectorAll<HTMLElement>("main, section")].filter((it) =>
      it.contains(target),
    );
  });
  const mend = (): void => {
    if (!control || (control.isConnected && !control.matches(":disabled"))) return;
    const isLost = [control, document.body].some((it) => it === document.activeElement);
    const holder = holders.findLast((it) => it.isConnected) ?? document.querySelector("main");
    control = undefined;
    if (isLost && holder) Object.assign(holder, { tabIndex: -1 }).focus({ preventScroll: true });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["disabled"] };
  new MutationObserver(mend).observe(document.body, changes);
}
