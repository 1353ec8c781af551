/** A chart as a file: dark on white whatever the page's theme, since it will sit in someone's document. */
import { draw, type Drawing } from './draw.ts';

const colors = { mark: '#4a4fdb', text: '#1a1b23', background: '#ffffff' };
const width = 900;
const pixelRatio = 2;
/** A label may hold characters that a page can show, and that XML forbids. */
const notInXml = /[^\t\n\r -\ufffd]/g;

export async function picture(
  drawing: Omit<Drawing, 'colors' | 'width'>,
  format: 'svg' | 'png',
): Promise<Blob> {
  const chart = draw({ ...drawing, colors, width });
  chart.style.background = colors.background;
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
