import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { expect } from './app'
import { SMALL } from './servers'

const THEMES = ['light', 'dark']
const LARGE = { width: 1440, height: 900 }

async function prefer(page, language, theme) {
  await page.evaluate((chosen) => window.parley.invoke('settings.update', chosen), { language, theme })
  await page.waitForFunction(
    (wanted) => document.documentElement.matches(wanted),
    `[lang="${language}"][data-theme="${theme}"]`,
  )
}

async function resize(app, page, size) {
  await app.evaluate(
    ({ BrowserWindow }, { width, height }) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    size,
  )
  await page.waitForFunction(({ width, height }) => innerWidth === width && innerHeight === height, size)
}

async function violations(page, theme) {
  // Loading axe takes longer than running it, so a page that has it is given an empty script.
  const isLoaded = page.frames().length === 1 && (await page.evaluate(() => 'axe' in window))
  const axeSource = isLoaded ? ';' : undefined
  // Electron cannot open the blank page in which axe would otherwise finish. An app's frame is its server's work.
  const axe = new AxeBuilder({ page, axeSource })
    .setLegacyMode(true)
    .options({ iframes: false, resultTypes: ['violations'] })
  // The themes differ in colour alone.
  if (theme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block'])
  return (await axe.analyze()).violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${theme}, ${id}: ${html} ${any[0]?.message ?? ''}`),
    )
}

/** Whatever reaches past a side of the window, or scrolls sideways without being meant to. */
function overflowing() {
  const isClipped = (element) =>
    element !== document.body &&
    (getComputedStyle(element).overflowX !== 'visible' || isClipped(element.parentElement))
  return [...document.body.querySelectorAll('*')]
    .filter((element) => {
      if (!element.checkVisibility()) return false
      const { left, right } = element.getBoundingClientRect()
      if ((left < -1 || right > innerWidth + 1) && !isClipped(element.parentElement)) return true
      return (
        element.matches('dialog, .overflow-y-auto, [role=log]') &&
        element.scrollWidth > element.clientWidth + 1
      )
    })
    .map((element) => `overflows: ${element.cloneNode().outerHTML}`)
}

/**
 * Gives a function that checks what is on screen once `landmark` shows. When PARLEY_SCREENSHOTS names a folder, it
 * also saves a picture there for each size, language and theme.
 */
export function inspectorOf({ app, page }) {
  const folder = process.env.PARLEY_SCREENSHOTS

  async function photograph(name) {
    for (const size of [LARGE, SMALL]) {
      await resize(app, page, size)
      for (const language of ['zh-CN', 'en'])
        for (const theme of THEMES) {
          await prefer(page, language, theme)
          await page.screenshot({ path: join(folder, `${size.width}-${language}-${theme}`, `${name}.png`) })
        }
    }
  }

  return async (name, landmark) => {
    await expect(landmark.first()).toBeVisible()
    await expect.soft(page.locator(':focus'), `${name} keeps the focus`).toHaveCount(1)
    const faults = await page.evaluate(overflowing)
    for (const theme of THEMES) {
      await page.evaluate((shown) => (document.documentElement.dataset.theme = shown), theme)
      faults.push(...(await violations(page, theme)))
    }
    expect.soft(faults, name).toEqual([])
    if (folder) await photograph(name)
  }
}
