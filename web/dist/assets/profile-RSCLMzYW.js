import{Cr as e,E as m,Ft as y,Gt as f,Mr as h,O,Ot as b,T,Tt as c,Wn as l,ct as u,dt as d,r,z as p}from"./index-Bez6wqpz.js";import{t}from"./Switch-vmiUctOA.js";import{i}from"./ErrorNote-zeswOoGE.js";import{t as g}from"./Title-D0HR0up0.js";import{a,i as v,n,o,r as x,t as S}from"./Tokens-B_Ss6svi.js";import{t as C}from"./use-input-state-O8HiUy-9.js";import{t as w}from"./FormDialog-DmRRRELe.js";var s=h(e(),1),E=l(),D=o.password,_=u(`
  mutation ChangePassword($input: ChangePasswordInput!) { changePassword(input: $input) { __typename } }
`);function k({onClose:e}){let[m,y]=C(``),[f,h]=C(``),[O,c]=C(``),l={type:`password`,required:!0,autoComplete:`new-password`};return E.jsxs(w,{title:D.change,submitLabel:D.change,onSubmit:async function(){if(O!==f)throw Error(D.differs);await d(_,{input:{currentPassword:m,newPassword:f}}),T(D.changed)},onClose:e,children:[E.jsx(b,{...l,"data-autofocus":!0,autoComplete:`current-password`,label:D.current,value:m,onChange:y}),E.jsx(b,{...l,label:D.next,description:D.nextHint,value:f,onChange:h}),E.jsx(b,{...l,label:D.again,value:O,onChange:c})]})}function A(){let[e,m]=s.useState(!1);return E.jsxs(v,{title:o.security,children:[E.jsx(a,{name:D.title,detail:D.hint,children:E.jsx(y,{size:`xs`,variant:`default`,onClick:()=>m(!0),children:D.change})}),e&&E.jsx(k,{onClose:()=>m(!1)})]})}var j=u(`
  query Profile {
    viewer {
      id username name email emailNotifications
      department { id name }
      position { id name }
      manager { id name }
      ...AbsenceFields
    }
  }
`,[x]),M=u(`
  mutation SetEmail($enabled: Boolean!) { setEmailNotifications(input: {enabled: $enabled}) { __typename } }
`);function N({user:e}){let{username:y,position:h,department:O,manager:b,email:T}=e,c=[y,h?.name,O?.name,b&&o.reportsTo(b.name)];return E.jsxs(E.Fragment,{children:[E.jsxs(f,{wrap:`nowrap`,children:[E.jsx(r,{user:e,size:52}),E.jsxs(`div`,{children:[E.jsx(g,{order:2,size:`h1`,children:e.name}),E.jsx(i,{c:`dimmed`,children:c.filter(Boolean).join(` · `)})]})]}),E.jsx(n,{user:e}),E.jsx(v,{title:o.notifications.title,children:E.jsx(a,{name:o.notifications.email,detail:T?o.notifications.to(T):o.notifications.noAddress,children:E.jsx(t,{"aria-label":o.notifications.email,checked:!!e.emailNotifications,onChange:({target:e})=>d(M,{enabled:e.checked}).catch(m)})})}),E.jsx(A,{}),E.jsx(S,{})]})}function P(){let e=c({query:j});return E.jsx(O,{title:o.title,width:`narrow`,children:E.jsx(p,{query:e,children:({viewer:e})=>e&&E.jsx(N,{user:e})})})}export{P as default};