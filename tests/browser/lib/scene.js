// Opening a level in 3D, and what is then on the screen.

import { eventually, open } from "./page.js";

export const SMALL = { viewport: { width: 800, height: 420 } };

/** Opens the first level in `mode`, by the page's own links. */
export async function openLevel(test, url, mode, options = {}) {
  const page = await open(test, url, { ...SMALL, ...options });
  await page.locator(".card > a").first().click();
  await page.getByRole("link", { name: mode }).click();
  if (!options.cdn) await page.locator("#camera:not(:empty)").waitFor();
  return page;
}

/** The canvas alone, as [r, g, b] for each pixel. */
export async function picture(page) {
  const style = ".tools, #stage > footer, #notice, #minimap, #door-hint { visibility: hidden }";
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const png = await page.screenshot({ style, clip: await page.locator("#scene").boundingBox() });
  const encoded = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, image.width, image.height).data.buffer).toBase64();
  }, png.toString("base64"));
  const bytes = Buffer.from(encoded, "base64");
  return Array.from({ length: bytes.length / 4 }, (_, pixel) => [...bytes.subarray(4 * pixel, 4 * pixel + 3)]);
}

/** The share of pixels that pass `test`. */
export const share = (pixels, test) => pixels.filter(test).length / pixels.length;

const differ = (a, b) => a.some((part, channel) => Math.abs(part - b[channel]) > 12);

/** The share of pixels that differ to the eye. */
export const difference = (a, b) => share(a, (pixel, index) => differ(pixel, b[index]));

/** The share of pixels that aren't the background. */
export const covered = (pixels) => share(pixels, (pixel) => differ(pixel, pixels[0]));

/** The place that the page gives for the camera, or for the walker's feet. */
export async function position(page) {
  const [, x, y, z] = (await page.locator("#camera").textContent()).match(/x (\S+) · y (\S+) · z (\S+)/).map(Number);
  return { x, y, z };
}

/** Holds `key` until the walker has moved and then come to rest, and gives where. */
export async function walkUntilStopped(page, key) {
  const start = JSON.stringify(await position(page));
  await page.keyboard.down(key);
  const end = await eventually(async () => {
    const before = JSON.stringify(await position(page));
    await page.evaluate(async () => {
      for (let frame = 0; frame < 12; frame++) await new Promise(requestAnimationFrame);
    });
    const after = await position(page);
    if (before === start || before !== JSON.stringify(after)) throw new Error(`not at rest: ${before}`);
    return after;
  });
  await page.keyboard.up(key);
  return end;
}
