// A chat's own browser has its own storage, which goes when the chat lets it go.

const IN_APP = /; wv\)|FBA[NV]|Instagram|Telegram|Viber|WhatsApp|(iPhone|iPad)(?!.*Safari)/;

/** Some look exactly like Safari, so the page that signs a phone in advises everyone. */
export const isInApp = () => IN_APP.test(navigator.userAgent) || "TelegramWebviewProxy" in window;
