/** From choosing the file, through its preview, until its `count` chats are there. */
export async function timeImport(app, name, path, count, confirm = 'Import') {
  await app.answerDialogs(path)
  await app.click('Settings')
  await app.says('Back up to a file…')
  await app.time(name, async () => {
    await app.click('Import or restore a file…')
    await app.click(confirm)
    await app.says(`Chats added: ${count}.`)
  })
}
