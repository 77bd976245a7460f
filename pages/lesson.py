"""The lesson page. It is no demo: what it shows is in shell/lessons."""

if __name__ == "__main__":
    from shell import site

    site.run()
