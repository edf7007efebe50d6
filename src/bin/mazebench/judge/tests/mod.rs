mod answers;
mod files;
mod inference;
mod promises;
mod properties;
