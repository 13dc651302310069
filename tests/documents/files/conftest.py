from browsers import browser as browser
