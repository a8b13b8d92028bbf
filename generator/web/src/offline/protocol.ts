/** The messages from the page to the service worker. */

/** `downloads` asks whether the PDFs are kept; `keep-downloads` keeps them first. */
export interface Question {
  type: "downloads" | "keep-downloads";
}

export interface Downloads {
  bytes: number;
  kept: boolean;
}
