import type { Markup } from "../report/parts/markup.ts";

/** The element that the page's own markup is known to have. */
export function find<Found extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): Found {
  return root.querySelector(selector) as Found;
}

/** Only `Markup` reaches `innerHTML`, so the student's text is always escaped. */
export function fill(element: Element, { source }: Markup): void {
  element.innerHTML = source;
}

/** Calls `act` for a click on any element under `root` that has this data attribute, now or later. */
export function onClick(root: HTMLElement, name: string, act: (value: string, element: HTMLElement) => void): void {
  root.addEventListener("click", ({ target }) => {
    const element = (target as Element).closest<HTMLElement>(`[data-${name}]`);
    if (element) act(element.dataset[name] as string, element);
  });
}
