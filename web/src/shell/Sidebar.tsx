import { Loader } from '@mantine/core';
import {
  Activity,
  Bell,
  Braces,
  CheckCheck,
  FilePen,
  Inbox,
  type LucideIcon,
  Network,
  Plug,
  Send,
  SquarePen,
  Workflow,
} from 'lucide-react';
import { Link, useRoute } from 'wouter';
import { useInterrupted } from '@/api/socket';
import { useViewer } from '@/api/viewer';
import { AccountMenu } from './AccountMenu';
import { t } from './messages';
import classes from './Sidebar.module.css';

function Item({ href, icon: Icon, label, count }: { href: string; icon: LucideIcon; label: string; count?: number }) {
  const [active] = useRoute(`${href}/*?`);
  return (
    <Link href={href} className={classes.item} aria-current={active ? 'page' : undefined}>
      <Icon />
      {label}
      {count ? <span className={classes.count}>{count}</span> : null}
    </Link>
  );
}

export function Sidebar({ onNavigate }: { onNavigate?: () => void }) {
  const { level } = useViewer();
  const interrupted = useInterrupted();
  const admin = level === 'ADMIN';

  return (
    <nav
      aria-label={t.navigation}
      className={classes.sidebar}
      onClickCapture={(event) => (event.target as Element).closest('a') && onNavigate?.()}
    >
      <div className={classes.brand}>
        <img src="/icon.svg" alt="" width={22} height={22} />
        Countersign
      </div>
      <Link href="/new" className={`${classes.item} ${classes.start}`}>
        <SquarePen />
        {t.newRequest}
      </Link>
      <Item href="/inbox" icon={Inbox} label={t.todo} />
      <Item href="/notices" icon={Bell} label={t.notices} />
      <Item href="/done" icon={CheckCheck} label={t.done} />
      <Item href="/mine" icon={Send} label={t.requests} />
      <Item href="/drafts" icon={FilePen} label={t.drafts} />
      {(admin || level === 'DESIGNER') && (
        <>
          <div className={classes.heading}>{t.manage}</div>
          <Item href="/designer" icon={Workflow} label={t.designer} />
          <Item href="/monitor" icon={Activity} label={t.monitor} />
        </>
      )}
      {admin && <Item href="/organization" icon={Network} label={t.organization} />}
      {admin && <Item href="/integrations" icon={Plug} label={t.integrations} />}
      <div className={classes.foot}>
        <div role="status">
          {interrupted && (
            <span className={classes.interrupted}>
              <Loader size={12} color="var(--warning)" />
              {t.reconnecting}
            </span>
          )}
        </div>
        <Item href="/explorer" icon={Braces} label={t.explorer} />
        <AccountMenu />
      </div>
    </nav>
  );
}
