import { html, nothing, type TemplateResult } from "lit";
import type { Preview } from "../types";
import type { Form } from "../widgets/form";

/** The rows behind a worked-out value, with the winners marked. */
export function worksheet(
  { rows, field, value }: NonNullable<Preview["worksheet"]>,
  form: Form,
): TemplateResult {
  const inUse = `${form.values[field]}`.trim() === `${value}`;
  return html`
    <table class="wb-table wb-worksheet">
      <tbody>
        ${rows.map(
          (row) => html`
            <tr aria-current=${row.won ? "true" : nothing}>
              <th scope="row">${row.label}</th>
              <td>${row.formula}</td>
              <td>${row.value}${row.won ? html`<b> wins</b>` : nothing}</td>
            </tr>
          `,
        )}
      </tbody>
    </table>
    <button type="button" class="wb-button" aria-disabled=${inUse} @click=${() => form.set(field, `${value}`)}>
      ${inUse ? `Using ${value}` : `Use ${value}`}
    </button>
  `;
}
