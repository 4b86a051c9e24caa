import { below, seededRandom } from '../../learn/random.js';
import { readPlainText } from '../../page/read.js';

const WORDS = {
  en: {
    birds: 'penguin feather nest beak wing egg flock heron sparrow migration plumage owl',
    diving: 'diver nitrogen ascent regulator wreck oxygen depth chamber reef cylinder buoyancy fins',
    other: 'soup market engine violin tax football garden train election cotton castle poem printer harvest bank',
    common: 'the of and is with this from that new large often people found many year',
  },
  zh: {
    birds: '企鹅 羽毛 鸟巢 翅膀 麻雀 迁徙 候鸟 孵化 猫头鹰 飞翔',
    diving: '潜水 氮气 减压 沉船 氧气 深度 珊瑚 气瓶 浮力 海底',
    other: '饺子 市场 发动机 小提琴 税收 足球 花园 火车 选举 棉花 城堡',
    common: '今天 发现 很多 人们 经常 认为 重要 时候',
  },
};

/** Makes pages in which every third word is of a subject. */
export function writer(seed) {
  const random = seededRandom(seed);
  const text = (subject, language = 'en') => {
    const [own, common] = [subject, 'common'].map((list) => WORDS[language][list].split(' '));
    const words = Array.from({ length: 24 }, (_, at) => (at % 3 ? common : own)).map(
      (list) => list[below(list.length, random)],
    );
    return words.join(language === 'zh' ? '' : ' ');
  };
  const pages = (subject, count, language = 'en') =>
    Array.from({ length: count }, () => readPlainText(text(subject, language)));
  const examples = (subject, count, language = 'en') =>
    pages(subject, count, language).map((page) => ({ label: subject, page }));
  return { text, pages, examples };
}
