import{At as e,J as a,Yn as n,ft as i}from"./index-BOd9ZF3k.js";import{r}from"./ErrorNote-BXOo3-Sv.js";import{t}from"./messages-DHAZMU7b.js";var o={heading:`_heading_1wv3l_1`,kicker:`_kicker_1wv3l_8`,letterhead:`_letterhead_1wv3l_15`,details:`_details_1wv3l_27`,turn:`_turn_1wv3l_48`,buttons:`_buttons_1wv3l_77`,verdict:`_verdict_1wv3l_83`,words:`_words_1wv3l_88`,changes:`_changes_1wv3l_93`,commentField:`_commentField_1wv3l_136`,commentTools:`_commentTools_1wv3l_150`},s=n(),c=i(`
  query SentBack($id: ID!) {
    log(filter: {instance: $id, types: [ITEM_RETURNED, ITEM_REJECTED]}, last: 1) {
      nodes { id comment actor { id name } }
    }
  }
`);function l({id:n}){let[{data:i}]=e({query:c,variables:{id:n}}),l=i?.log.nodes[0];return l?.actor?s.jsxs(r,{tone:`warning`,icon:a,children:[s.jsx(`strong`,{children:t.sentBackBy(l.actor.name)}),s.jsx(`div`,{className:o.words,children:l.comment})]}):null}export{o as n,l as t};