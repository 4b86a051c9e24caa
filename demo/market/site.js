// A farm market's board of supply (供应) and demand (求购) notices, with advertisements among them. All of it is made up.
import { serve } from '../loopback.js';

/** Kind, goods, price, quantity, place, grade and tags. An advertisement has no grade or tags. */
const NOTICES = [
  ['供应', '红富士苹果', '3.2元/斤', '50吨', '山东烟台', '直径80毫米以上', '水果 冷库'],
  ['求购', '新鲜大白菜', '0.4元/斤', '120吨', '河北唐山', '', '蔬菜'],
  ['供应', '紫皮大蒜', '4.1元/斤', '30吨', '山东济宁', '一级', '蔬菜 干货 出口'],
  ['招聘', '仓库司机，包吃住，待遇优厚', '面议', '3名', '北京', '', ''],
  ['供应', '五常大米', '5.5元/斤', '80吨', '黑龙江哈尔滨', '当年新米', '粮食'],
  ['求购', '黄心土豆', '0.9元/斤', '200吨', '内蒙古乌兰察布', '三两以上', '蔬菜 冷库'],
  ['供应', '赣南脐橙', '2.8元/斤', '60吨', '江西赣州', '', '水果 礼盒 包邮'],
  ['供应', '小黄姜', '3.6元/斤', '15吨', '云南曲靖', '水洗', '蔬菜'],
  ['求购', '饲料玉米', '1.2元/斤', '500吨', '吉林长春', '水分低于百分之十五', '粮食 饲料'],
  ['贷款', '无抵押贷款，利息低，当天放款', '面议', '不限', '全国', '', ''],
  ['供应', '沙地西瓜', '0.8元/斤', '90吨', '宁夏中卫', '十斤以上', '水果'],
  ['求购', '干辣椒', '9.0元/斤', '12吨', '贵州遵义', '', '干货 调料'],
  ['供应', '白皮花生', '4.8元/斤', '40吨', '河南驻马店', '带壳', '油料 干货'],
  ['供应', '徐香猕猴桃', '3.9元/斤', '25吨', '陕西宝鸡', '中果', '水果 礼盒'],
  ['招聘', '销售经理，工资高，待遇优厚', '面议', '2名', '上海', '', ''],
  ['求购', '黄皮洋葱', '0.7元/斤', '150吨', '甘肃酒泉', '', '蔬菜 出口 冷库'],
  ['供应', '春茶毛尖', '180元/斤', '2吨', '河南信阳', '特级', '茶叶'],
].map(([kind, goods, price, quantity, place, grade, tags], at) => {
  const [path, date] = [`/notice/${at + 1}.html`, `2024-09-${28 - at}`];
  return { kind, goods, price, quantity, place, grade, tags: tags.split(' ').filter(Boolean), path, date };
});

const NEWS = [
  ['全省农业工作会议召开', '会议总结了今年的工作，研究部署明年的重点任务，要求各地认真落实各项政策，抓好安全生产。'],
  [
    '专家提醒：本周有降温天气',
    '气象部门发布消息，本周将有大风和降温，专家建议各地提前做好防范工作，减少天气带来的影响。',
  ],
  ['农业博览会下月开幕', '记者从新闻发布会上了解到，博览会将举办多场论坛和活动，有关部门的领导和专家将出席会议。'],
  ['新型农民培训班开始报名', '有关部门发布通知，培训活动将在各地举办，邀请专家讲解政策和技术，欢迎大家报名参加。'],
  ['有关部门检查市场安全工作', '记者了解到，这次检查活动历时一周，检查组要求各地落实安全责任，并将召开会议通报结果。'],
  ['乡村道路建设取得新进展', '据新闻报道，各地认真落实有关政策，今年的建设任务已经完成，有关部门将组织专家进行验收。'],
];

const ROWS_A_PAGE = 8;
const ACTIONS = '<a href="javascript:void(0)">收藏</a> <a href="javascript:void(0)">举报</a>';

const frame = (title, content) => `<!doctype html><meta charset="utf-8"><title>${title} - 丰收农产品市场</title>
<div class="top"><a href="/">首页</a> <a href="/list/1.html">供求信息</a> <a href="/">市场新闻</a> <a href="/">关于我们</a></div>
<div class="main">${content}</div>
<div class="bottom">丰收农产品市场 版权所有。本站内容均为虚构。</div>`;

const row = ({ kind, goods, price, quantity, place, date, path }) =>
  `<tr><td>${kind}<td><a href="${path}">${goods}</a><td>${price}<td>${quantity}<td>${place}<td>${date}<td>${ACTIONS}`;

const table = (notices) => `<table class="board"><tr><th>类型<th>产品<th>价格<th>数量<th>产地<th>日期<th>操作
${notices.map(row).join('\n')}</table>`;

const news = () => `<h2>市场新闻</h2><ul class="news">
${NEWS.map(([title, text], at) => `<li><a href="/#news-${at}">${title}</a><p>${text}</p>`).join('\n')}</ul>`;

function detail({ kind, goods, price, quantity, place, grade, tags, date }) {
  const pairs = Object.entries({
    '价　格': price,
    '数　量': quantity,
    '产　地': place,
    '规　格': grade,
    发布日期: date,
  });
  const terms = kind === '供应' ? '现货充足，欢迎批发。' : kind === '求购' ? '长期收购，现款结算。' : '';
  return `<h1>${kind}${goods}</h1>
<ul class="facts">${pairs.map(([label, value]) => value && `<li>${label}：${value}`).join('')}</ul>
<div class="description"><p>${place}${kind}${goods}，共${quantity}。${terms}</div>
<div class="tags">${tags.map((tag) => `<span class="tag">${tag}</span>`).join('')}</div>`;
}

/** The site's HTML, by path. The last page of the list has one notice. */
export const PAGES = { '/': frame('首页', `${news()}<h2>最新供求</h2>${table(NOTICES.slice(0, 3))}`) };
for (let page = 1; (page - 1) * ROWS_A_PAGE < NOTICES.length; page++) {
  const next = page * ROWS_A_PAGE < NOTICES.length ? `<a href="/list/${page + 1}.html">下一页</a>` : '';
  const notices = NOTICES.slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE);
  PAGES[`/list/${page}.html`] = frame(`供求信息 第${page}页`, `<h2>供求信息</h2>${table(notices)}<p>${next}`);
}
for (const notice of NOTICES) PAGES[notice.path] = frame(notice.kind + notice.goods, detail(notice));

export const serveMarket = () => serve(PAGES);
