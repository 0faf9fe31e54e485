import{A,At as m,Bt as y,Lr as p,M,Nt as _,Or as b,U as s,Xt as c,Yn as l,ft as u,ht as d,k,r}from"./index-BOd9ZF3k.js";import{t}from"./Switch-B96IlkMM.js";import{i}from"./ErrorNote-BXOo3-Sv.js";import{t as g}from"./Title-BwjwT224.js";import{a,i as v,n,o,r as x,t as S}from"./Tokens-DNKYJ7N_.js";import{t as C}from"./use-input-state-CoPDl96N.js";import{t as w}from"./FormDialog-DW3dIzR5.js";var T=p(b(),1),E=l(),D=o.password,O=u(`
  mutation ChangePassword($input: ChangePasswordInput!) { changePassword(input: $input) { __typename } }
`);function f({onClose:A}){let[m,y]=C(``),[p,M]=C(``),[b,s]=C(``),c={type:`password`,required:!0,autoComplete:`new-password`};return E.jsxs(w,{title:D.change,submitLabel:D.change,onSubmit:async function(){if(b!==p)throw Error(D.differs);await d(O,{input:{currentPassword:m,newPassword:p}}),k(D.changed)},onClose:A,children:[E.jsx(_,{...c,"data-autofocus":!0,autoComplete:`current-password`,label:D.current,value:m,onChange:y}),E.jsx(_,{...c,label:D.next,description:D.nextHint,value:p,onChange:M}),E.jsx(_,{...c,label:D.again,value:b,onChange:s})]})}function e(){let[A,m]=T.useState(!1);return E.jsxs(v,{title:o.security,children:[E.jsx(a,{name:D.title,detail:D.hint,children:E.jsx(y,{size:`xs`,variant:`default`,onClick:()=>m(!0),children:D.change})}),A&&E.jsx(f,{onClose:()=>m(!1)})]})}var j=u(`
  query Profile {
    viewer {
      id username name email emailNotifications
      department { id name }
      position { id name }
      manager { id name }
      ...AbsenceFields
    }
  }
`,[x]),h=u(`
  mutation SetEmail($enabled: Boolean!) { setEmailNotifications(input: {enabled: $enabled}) { __typename } }
`);function N({user:m}){let{username:y,position:p,department:M,manager:_,email:b}=m,s=[y,p?.name,M?.name,_&&o.reportsTo(_.name)];return E.jsxs(E.Fragment,{children:[E.jsxs(c,{wrap:`nowrap`,children:[E.jsx(r,{user:m,size:52}),E.jsxs(`div`,{children:[E.jsx(g,{order:2,size:`h1`,children:m.name}),E.jsx(i,{c:`dimmed`,children:s.filter(Boolean).join(` · `)})]})]}),E.jsx(n,{user:m}),E.jsx(v,{title:o.notifications.title,children:E.jsx(a,{name:o.notifications.email,detail:b?o.notifications.to(b):o.notifications.noAddress,children:E.jsx(t,{"aria-label":o.notifications.email,checked:!!m.emailNotifications,onChange:({target:m})=>d(h,{enabled:m.checked}).catch(A)})})}),E.jsx(e,{}),E.jsx(S,{})]})}function P(){let A=m({query:j});return E.jsx(M,{title:o.title,width:`narrow`,children:E.jsx(s,{query:A,children:({viewer:A})=>A&&E.jsx(N,{user:A})})})}export{P as default};