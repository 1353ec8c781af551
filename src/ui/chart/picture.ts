/** A chart as a file, with its title and captions: dark on white whatever the page's theme, since it will sit in someone's document. */
import { draw } from './draw.ts';
import { font, type Drawing } from './drawing.ts';

export interface Wording {
  readonly title: string;
  /** What the rows are, and what the chart leaves out. */
  readonly captions: readonly string[];
}

const colors = { mark: '#4a4fdb', text: '#1a1b23', background: '#ffffff' };
const [width, margin] = [900, 20];
const pixelRatio = 2;
const titleStyle = { size: 18, weight: 600, fill: colors.text };
const captionStyle = { size: 13, weight: 400, fill: '#5b5e6e' };
/** A label may hold characters that a page can show, and that XML forbids. */
const notInXml = /[^\t\n\r -\ufffd]/g;

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

function framed(chart: Element, { title, captions }: Wording): SVGElement {
  const frame = element('svg', { width: width + 2 * margin, 'font-family': font });
  frame.append(element('rect', { width: '100%', height: '100%', fill: colors.background }));
  let y = margin / 2;
  for (const [index, text] of [title, ...captions].entries()) {
    const { size, weight, fill } = index === 0 ? titleStyle : captionStyle;
    const fitting = Math.floor(width / (size * 0.58));
    for (const line of text.match(new RegExp(`\\S.{0,${fitting}}(?=\\s|$)|\\S{${fitting}}`, 'gu')) ?? []) {
      y += size * 1.5;
      frame
        .appendChild(element('text', { x: margin, y, fill, 'font-size': size, 'font-weight': weight }))
        .append(line);
    }
  }
  frame.appendChild(element('g', { transform: `translate(${margin} ${y + margin})` })).append(chart);
  frame.setAttribute('height', String(Math.ceil(y + Number(chart.getAttribute('height')) + 2 * margin)));
  return frame;
}

export async function picture(
  drawing: Omit<Drawing, 'colors' | 'width'>,
  wording: Wording,
  format: 'svg' | 'png',
): Promise<Blob> {
  const chart = framed(draw({ ...drawing, colors, width }), wording);
  const svg = new Blob([new XMLSerializer().serializeToString(chart).replace(notInXml, ' ')], {
    type: 'image/svg+xml',
  });
  if (format === 'svg') return svg;

  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * pixelRatio, image.height * pixelRatio);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
