/** The OpenAPI document, built from the enums and records that the API itself uses. */
package dev.berth.api.openapi;
