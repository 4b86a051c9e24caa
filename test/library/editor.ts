// A user's stage, in TypeScript that needs more than its types stripped. Each page's title says what to do with it.
import type { PageStage } from 'dowser';

enum Habitat {
  Ice = 'floes',
}

export default {
  name: 'editor',
  async process({ title, html, records, links, mainText }) {
    if (title === 'Drop') return { drop: 'not wanted' };
    if (title === 'Throw') throw new Error('cannot edit this');
    if (title === 'Promote') return { relevant: true };
    if (title === 'Demote') return { relevant: false };
    return {
      mainText: mainText.replace('secret', 'redacted'),
      links: links.filter(({ url }) => !url.endsWith('/unlinked')),
      fields: { habitat: Habitat.Ice, records: records.length, hasTable: html.includes('<table>') },
    };
  },
} satisfies PageStage;
