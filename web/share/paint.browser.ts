// Paints a list of marks as a PNG.
import type { Box, Keepsake, TextMark } from "./marks.ts";

type Pen = CanvasRenderingContext2D;

const LEADING = 1.15;
/** Smaller type could not be read on a phone, so what does not fit in this is cut short. */
const SMALLEST_PX = 22;
const theme = getComputedStyle(document.documentElement);
const FONT = theme.getPropertyValue("--type");

/** Fills each line with as many pieces as fit. */
function wrapped(pen: Pen, pieces: readonly string[], width: number): string[] {
  const lines = [""];
  for (const piece of pieces) {
    const line = lines.pop() ?? "";
    const fits = line === "" || pen.measureText((line + piece).trim()).width <= width;
    lines.push(...(fits ? [line + piece] : [line, piece]));
  }
  return lines.map((line) => line.trim());
}

/** Leaves the pen's font at the size that it returns. */
function fitted(pen: Pen, { text, size, width, height }: TextMark): { lines: string[]; px: number } {
  const words = text.match(/[^ -]*[ -]?/g) ?? [];
  const roomAt = (px: number): number => Math.max(1, Math.floor(height / (LEADING * px)));
  for (let px = size; px >= SMALLEST_PX; px -= 2) {
    pen.font = `${px}px ${FONT}`;
    const lines = wrapped(pen, words, width);
    if (lines.length <= roomAt(px) && lines.every((line) => pen.measureText(line).width <= width)) return { lines, px };
  }
  const [px, room] = [SMALLEST_PX, roomAt(SMALLEST_PX)];
  pen.font = `${px}px ${FONT}`;
  // A letter keeps its accents, and an emoji its parts.
  const lines = wrapped(pen, text.match(/.(?:\u200d.|\p{M}|\p{Emoji_Modifier})*/gu) ?? [], width - px);
  return { lines: lines.slice(0, room).map((line, at) => (at === room - 1 && lines[room] ? `${line}…` : line)), px };
}

function write(pen: Pen, mark: TextMark): void {
  const { x, y, width, height, align } = mark;
  const { lines, px } = fitted(pen, mark);
  pen.beginPath();
  pen.rect(x - 4, y, width + 8, height);
  pen.clip();
  pen.textAlign = align ?? "left";
  const across = x + (align === "center" ? width / 2 : align === "right" ? width : 0);
  // From the baseline, because browsers disagree on where a font's middle is.
  const first = y + height / 2 + px * (0.33 - (LEADING * (lines.length - 1)) / 2);
  for (const [at, line] of lines.entries()) pen.fillText(line, across, first + at * LEADING * px);
}

async function place(pen: Pen, { photo, x, y, width, height }: Box & { readonly photo: string }): Promise<void> {
  const image = Object.assign(new Image(), { src: photo });
  await image.decode();
  const scale = Math.min(width / image.width, height / image.height);
  const [across, down] = [scale * image.width, scale * image.height];
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, x + (width - across) / 2, y + (height - down) / 2, across, down);
}

export async function paint({ width, height, marks, file }: Keepsake): Promise<File> {
  await document.fonts.load(`1em ${FONT}`);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d") as Pen;
  for (const mark of marks) {
    const [x, y, scale, turn] = mark.at ?? [0, 0, 1, 0];
    pen.save();
    pen.setTransform(new DOMMatrix().translate(x, y).scale(scale).rotate(turn));
    if ("photo" in mark) await place(pen, mark);
    else {
      pen.fillStyle = theme.getPropertyValue(`--${mark.fill}`) || mark.fill;
      if ("path" in mark) pen.fill(new Path2D(mark.path), "evenodd");
      else write(pen, mark);
    }
    pen.restore();
  }
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  // Safari counts a canvas against its memory until it is shrunk.
  canvas.width = 0;
  if (!png) throw new Error("The picture could not be drawn.");
  return new File([png], file, { type: "image/png" });
}
