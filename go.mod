module github.com/urllex/urllex

go 1.26
