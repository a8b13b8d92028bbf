/** Charts.css draws these from real tables, which screen readers read as tables. */
import { html, nothing, type TemplateResult } from "lit";

interface Figure {
  label: string;
  text: string;
  detail: string;
  fraction: string;
  size: number;
  best: boolean;
}

export interface Section {
  id: string;
  title: string;
  note: string;
  chart: "bar" | "column" | "figures";
  rows: Figure[];
}

function amount({ text, detail, best }: Figure): TemplateResult {
  return html`<b>${text}</b> <small>${detail}</small>${best ? html` <span class="wb-tag wb-good">Best</span>` : nothing}`;
}

function drawing({ title, chart, rows }: Section): TemplateResult {
  if (chart === "figures") {
    return html`
      <figcaption>${title}</figcaption>
      <dl class="wb-figures">${rows.map((row) => html`<div><dt>${row.label}</dt><dd>${amount(row)}</dd></div>`)}</dl>
    `;
  }
  const bar = (row: Figure) => html`
    <tr><th scope="row">${row.label}</th><td style="--size:${row.size}"><span class="data">${amount(row)}</span></td></tr>
  `;
  return html`
    <table class="charts-css ${chart} show-heading show-labels">
      <caption>${title}</caption>
      <tbody>${rows.map(bar)}</tbody>
    </table>
  `;
}

function fractions({ rows }: Section): TemplateResult {
  const exact = rows.filter(({ fraction }) => fraction);
  return html`
    <dl class="wb-fractions">
      ${exact.map((row) => html`<div><dt>${row.label}</dt><dd>${row.fraction} <small>${row.detail}</small></dd></div>`)}
    </dl>
  `;
}

export function chart(section: Section, exact: boolean): TemplateResult {
  return html`
    <figure class="wb-chart" data-section=${section.id}>
      ${drawing(section)} ${section.note ? html`<p class="wb-note">${section.note}</p>` : nothing}
      ${exact ? fractions(section) : nothing}
    </figure>
  `;
}
