import type { ComponentChildren } from "preact";

export interface Column<Row> {
  head: string;
  help?: string;
  /** Text is set to the left and may wrap. All else is taken for numbers. */
  text?: boolean;
  cell(row: Row, index: number): ComponentChildren;
}

export function Table<Row>({ columns, rows }: { columns: Column<Row>[]; rows: Row[] }) {
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map(({ head, help, text }, at) => (
              <th key={at} scope="col" title={help} class={text ? "text" : undefined}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map(({ cell, text }, at) => (
                <td key={at} class={text ? "text" : undefined}>
                  {cell(row, index)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
