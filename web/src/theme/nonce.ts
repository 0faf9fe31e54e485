/** The Content-Security-Policy admits only those style elements that carry this value. */
export const styleNonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';

// The scroll lock behind dialogs looks for the nonce under this name.
Object.assign(window, { __webpack_nonce__: styleNonce });
