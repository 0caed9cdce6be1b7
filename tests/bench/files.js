// Grids in the formats that are not JSON.

/** Version 1.0, with the header padded as NumPy pads it. */
export function npy(shape, cells) {
  const fields = `{'descr': '<i${cells.BYTES_PER_ELEMENT}', 'fortran_order': False, 'shape': (${shape}), }`;
  const header = `\x93NUMPY\x01\x00\x76\x00${fields.padEnd(0x76 - 1)}\n`;
  return Buffer.concat([Buffer.from(header, "latin1"), Buffer.from(cells.buffer)]);
}

export const text = (grid, separator, end = "\n", write = String) =>
  grid.map((row) => row.map(write).join(separator) + end).join("");
