import type { Explanations, Phrase } from './phrase'

const split: Phrase = ['Attach only the part that you need.', '请只附上需要的部分。']
const asImages: Phrase = [
  'Run text recognition (OCR) on it, or attach the pages as images.',
  '请先进行文字识别（OCR），或将页面作为图片附上。',
]

export const attachmentProblems = {
  'attachment-too-large': {
    cause: ['The file is larger than the limit of {megabytes} MB.', '文件超过了 {megabytes} MB 的上限。'],
    fix: split,
  },
  'attachment-expands': {
    cause: [
      'The file unpacks to more than the limit of {megabytes} MB.',
      '文件解压后超过了 {megabytes} MB 的上限。',
    ],
    fix: split,
  },
  'attachment-too-deep': {
    cause: ['The file is nested more than {levels} levels deep.', '文件的嵌套超过了 {levels} 层的上限。'],
    fix: ['Save it as PDF or plain text, and attach that.', '请另存为 PDF 或纯文本后再添加。'],
  },
  'attachment-too-long': {
    cause: [
      'The file holds more than the limit of {count} characters.',
      '文件内容超过了 {count} 个字符的上限。',
    ],
    fix: split,
  },
  'attachment-slow': {
    cause: ['Reading the file took more than {seconds} seconds.', '读取文件超过了 {seconds} 秒的时限。'],
    fix: split,
  },
  'attachment-memory': {
    cause: [
      'Reading the file needs more than {megabytes} MB of memory.',
      '读取文件所需的内存超过了 {megabytes} MB 的上限。',
    ],
    fix: split,
  },
  'attachment-too-many': {
    cause: ['A message can have at most {count} files.', '每条消息最多可附带 {count} 个文件。'],
    fix: ['Send the rest in another message.', '请将其余文件放在下一条消息中发送。'],
  },
  'attachment-stopped': {
    cause: ['Reading the file was stopped.', '文件读取已中断。'],
    fix: ['Attach it again.', '请重新添加。'],
  },
  'attachment-empty': { cause: ['The file holds no text.', '文件中没有文字内容。'] },
  'attachment-scanned': {
    cause: ['This PDF is a scan: its pages hold no text.', '此 PDF 是扫描件，页面中没有可提取的文字。'],
    fix: asImages,
  },
  'attachment-pictures': {
    cause: ['The file holds only pictures, and no text.', '文件中只有图片，没有文字。'],
    fix: asImages,
  },
  'attachment-locked': {
    cause: ['The file is locked with a password.', '文件已加密，需要密码才能打开。'],
    fix: ['Attach a copy saved without the password.', '请另存一份不带密码的副本后再附上。'],
  },
  'attachment-broken': {
    cause: ['The file is damaged or incomplete.', '文件已损坏或不完整。'],
    fix: ['Save or download it again.', '请重新保存或下载该文件。'],
  },
  'attachment-old-format': {
    cause: [
      'The file is in an old Office or WPS format, such as .doc, .xls, .ppt or .wps.',
      '文件是旧版 Office 或 WPS 格式（如 .doc、.xls、.ppt、.wps）。',
    ],
    fix: ['Save it as .docx, .xlsx, .pptx or PDF.', '请另存为 .docx、.xlsx、.pptx 或 PDF。'],
  },
  'attachment-unsupported': {
    cause: ['Parley cannot read this kind of file.', 'Parley 无法读取这类文件。'],
    fix: [
      'Attach an image, text, code, CSV, PDF, .docx, .xlsx or .pptx.',
      '支持图片、文本、代码、CSV、PDF、.docx、.xlsx 和 .pptx。',
    ],
  },
  'attachment-encoding': {
    cause: [
      'The text is in an unknown encoding, or mixes several.',
      '无法识别文本的编码，或文本混用了多种编码。',
    ],
    fix: ['Save it as UTF-8.', '请以 UTF-8 编码重新保存。'],
  },
  'attachment-unreadable': {
    cause: ['This is a folder, or a file that cannot be opened.', '这是文件夹，或是无法打开的文件。'],
    fix: ['Attach the files themselves.', '请直接附上其中的文件。'],
  },
  'attachment-image-format': {
    cause: [
      'The image is damaged, or in a format such as HEIC or TIFF.',
      '图片已损坏，或是 HEIC、TIFF 等不支持的格式。',
    ],
    fix: ['Save it as PNG or JPEG.', '请另存为 PNG 或 JPEG。'],
  },
  'attachment-pixels': {
    cause: ['The image has more than the limit of {count} pixels.', '图片超过了 {count} 像素的上限。'],
    fix: split,
  },
  'attachment-scaled': { cause: ['Scaled down to {width} × {height}.', '已缩小至 {width} × {height}。'] },
  'attachment-no-vision': {
    cause: [
      '{model} cannot see images, so it will not get them.',
      '{model} 无法识别图片，图片不会发送给它。',
    ],
    fix: ['Choose a model with vision.', '请换用支持视觉的模型。'],
  },
  'attachment-vision-unknown': {
    cause: ['It is not known whether {model} can see images.', '尚不清楚 {model} 能否识别图片。'],
    fix: ['If it refuses them, it gets only the text.', '如果它拒收图片，则只发送文字。'],
  },
  'attachment-images-cut': {
    cause: [
      '{model} has room for only the first {count} images.',
      '{model} 的上下文只能容纳前 {count} 张图片。',
    ],
    fix: ['Send the rest in another message.', '请将其余图片放在下一条消息中发送。'],
  },
  'attachment-cut': {
    cause: [
      'Too long to give to {model} whole: about {needed} tokens, with room for {room}.',
      '附件过长，无法完整提供给 {model}：约 {needed} token，而可用空间为 {room}。',
    ],
    fix: [
      'It gets the start, and tools to read on. Attach less, or choose a larger context.',
      '模型会收到开头部分，并可用工具继续读取。可减少附件，或换用上下文更长的模型。',
    ],
  },
  'attachment-cut-unknown': {
    cause: [
      'Too long to give to {model} whole, as its context size is not set: about {needed} tokens, with room for {room}.',
      '{model} 未设置上下文长度，无法完整提供附件：约 {needed} token，而可用空间为 {room}。',
    ],
    fix: [
      'It gets the start, and tools to read on. Set the size if it can take more.',
      '模型会收到开头部分，并可用工具继续读取。如果它能容纳更多，请设置上下文长度。',
    ],
  },
  'attachment-pages-scanned': {
    cause: [
      'Pages without text, which the model will not see: {count} of {total}.',
      '共 {total} 页，其中 {count} 页没有文字，模型看不到这些页的内容。',
    ],
    fix: asImages,
  },
  'attachment-western': {
    cause: [
      'The text was read as Western European (Windows-1252).',
      '文本已按西欧编码（Windows-1252）读取。',
    ],
    fix: [
      'If the preview is garbled, save the file as UTF-8.',
      '如果预览出现乱码，请以 UTF-8 编码重新保存。',
    ],
  },
  'attachment-hidden-cells': {
    cause: ['Hidden sheets, rows and columns are left out.', '已略去隐藏的工作表、行和列。'],
    fix: ['To include them, unhide them and clear any filter.', '如需包含，请先取消隐藏并清除筛选。'],
  },
  'attachment-uncalculated': {
    cause: [
      'Some formulas were saved without values, so they appear as formulas.',
      '部分公式未保存计算结果，将按公式原样提供。',
    ],
    fix: ['Open the file in Excel or WPS and save it.', '请用 Excel 或 WPS 打开并保存一次。'],
  },
} satisfies Explanations
