// A user's stage that builds on an earlier one's fields.
export default {
  name: 'counter',
  process: ({ fields, html }) => ({ fields: { earlier: Object.keys(fields).length, hasHtml: html !== '' } }),
};
