// The two ways in which a request fails.

/** The service has heard the request, and will not do it. */
export class Refusal extends Error {}

/** The request did not get to the service. The same one may succeed later. */
export class Unreachable extends Error {}
